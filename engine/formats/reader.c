#include "engine/formats/reader.h"

#include "engine/base/error.h"
#include "engine/formats/cell.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Two hundred bytes for each column of the widest table. */
#define MAX_LINE_MEGABYTES ((gsize)4)

extern const SxReader sx_arff_reader, sx_libsvm_reader, sx_table_reader;

/* The first to recognise a text reads it. What none does is read as a table. */
static const SxReader *const readers[] = {&sx_arff_reader, &sx_libsvm_reader};

static const SxReader *choose_reader(SxSource *source) {
  for (gsize i = 0; i < G_N_ELEMENTS(readers); i++) {
    gboolean is_recognised = readers[i]->recognises(source->splitter);
    sx_source_rewind(source);
    if (is_recognised)
      return readers[i];
  }
  return &sx_table_reader;
}

static void clear_column(gpointer data) {
  g_free(((SxSourceColumn *)data)->header);
  g_free(((SxSourceColumn *)data)->absent);
}

SxSource *sx_source_open(const char *text, SxNotes *notes, SxTask *task, GError **error) {
  gsize long_line = sx_find_long_line(text, MAX_LINE_MEGABYTES * 1000000);
  if (long_line > 0) {
    g_set_error(error, SX_ERROR, SX_ERROR_LIMIT, _("Line %zu is longer than the limit of %zu MB"),
                long_line, MAX_LINE_MEGABYTES);
    return NULL;
  }
  g_autoptr(SxSource) source = g_new0(SxSource, 1);
  source->splitter = sx_splitter_new(text);
  source->body = source->splitter->next;
  source->columns = g_array_new(FALSE, TRUE, sizeof(SxSourceColumn));
  g_array_set_clear_func(source->columns, clear_column);
  source->label = SX_NO_COLUMN;

  source->reader = choose_reader(source);
  if (!source->reader->open(source, notes, task, error) ||
      (source->columns->len > SX_MAX_COLUMNS && !sx_check_size(0, source->columns->len, error)))
    return NULL;
  source->body = source->splitter->next;
  source->body_length = strlen(source->body.at);
  source->row = g_new(const char *, source->columns->len);
  return g_steal_pointer(&source);
}

void sx_source_free(SxSource *source) {
  sx_splitter_free(source->splitter);
  g_array_unref(source->columns);
  g_free(source->row);
  g_free(source->fault);
  g_free(source);
}

void sx_source_rewind(SxSource *source) {
  source->splitter->next = source->body;
}

gboolean sx_source_next(SxSource *source) {
  g_clear_pointer(&source->fault, g_free);
  if (!source->reader->next(source))
    return FALSE;
  if (source->splitter->has_open_quote) {
    g_free(source->fault);
    source->fault = g_strdup(_("a quotation mark is never closed"));
  }
  return TRUE;
}

gboolean sx_source_report(const SxSource *source, SxTask *task, double from, double to,
                          GError **error) {
  double done = (double)(source->splitter->next.at - source->body.at) / source->body_length;
  return sx_task_report(task, from + (to - from) * done, error);
}

gboolean sx_check_size(gsize n_rows, gsize n_features, GError **error) {
  const char *excess = NULL;
  if (n_features > SX_MAX_FEATURES)
    excess = _("There are more features than the limit of 20,000");
  else if (n_rows > SX_MAX_ROWS)
    excess = _("There are more rows than the limit of 1,000,000");
  else if ((guint64)n_rows * n_features > SX_MAX_CELLS)
    excess = _("Rows times features come to more than the limit of 100,000,000 cells");
  if (excess)
    g_set_error_literal(error, SX_ERROR, SX_ERROR_LIMIT, excess);
  return !excess;
}

void sx_source_add_column(SxSource *source, const char *header, const char *absent,
                          gboolean is_declared) {
  SxSourceColumn column = {sx_cell_name(header), g_strdup(absent), is_declared};
  g_array_append_val(source->columns, column);
}

void sx_source_fault(SxSource *source, const char *format, ...) {
  if (source->fault)
    return;
  va_list arguments;
  va_start(arguments, format);
  source->fault = g_strdup_vprintf(format, arguments);
  va_end(arguments);
}

void sx_source_take_cells(SxSource *source, gboolean pads) {
  char **cells = source->splitter->cells;
  gsize count = source->splitter->n_cells, width = source->columns->len;
  while (pads && count > width && !*cells[count - 1])
    count--;
  if (count > width || (count < width && !pads)) {
    sx_source_fault(source,
                    g_dngettext(GETTEXT_PACKAGE, "%zu cell in place of %zu",
                                "%zu cells in place of %zu", count),
                    count, width);
    return;
  }
  for (gsize column = 0; column < width; column++)
    source->row[column] = column < count ? cells[column] : "";
}

void sx_source_clear_row(SxSource *source) {
  for (gsize column = 0; column < source->columns->len; column++)
    source->row[column] = sx_source_column(source, column)->absent;
}

void sx_source_set_cell(SxSource *source, gsize column, const char *index, const char *cell) {
  if (column < source->columns->len &&
      source->row[column] == sx_source_column(source, column)->absent) {
    source->row[column] = cell;
    return;
  }
  g_autofree char *excerpt = sx_cell_excerpt(index);
  sx_source_fault(source,
                  column < source->columns->len ? _("index %s comes twice")
                                                : _("“%s” is not an index with a value"),
                  excerpt);
}
