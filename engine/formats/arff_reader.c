/* Weka's ARFF, with sparse rows, and KEEL's dialect of it, which adds ranges and @outputs. */
#include "engine/base/error.h"
#include "engine/formats/cell.h"
#include "engine/formats/reader.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static const SxWordSyntax syntax = {
    .separators = " \t,{}", .quotes = "'\"", .escape = '\\', .comment = '%'};

static gboolean starts_with(const char *word, const char *keyword) {
  return g_ascii_strncasecmp(word, keyword, strlen(keyword)) == 0;
}

/* Braces separate words, so only the line itself still shows them. */
static gboolean has_brace(const SxSplitter *splitter) {
  return splitter->current.at[strcspn(splitter->current.at, "{\r\n")] == '{';
}

static gboolean recognises(SxSplitter *splitter) {
  return sx_splitter_next_words(splitter, &syntax) &&
         (starts_with(splitter->cells[0], "@relation") ||
          starts_with(splitter->cells[0], "@attribute"));
}

static gboolean read_attribute(SxSource *source, GError **error) {
  const SxSplitter *splitter = source->splitter;
  if (splitter->n_cells < 3 || starts_with(splitter->cells[2], "relational")) {
    g_set_error(
        error, SX_ERROR, SX_ERROR_DATA,
        _("Line %zu: an attribute needs a name and a numeric, nominal, string or date type"),
        sx_source_line(source));
    return FALSE;
  }
  const char *name = splitter->cells[1], *type = splitter->cells[2];
  if (!has_brace(splitter)) {
    gboolean is_numeric =
        starts_with(type, "numeric") || starts_with(type, "real") || starts_with(type, "integer");
    sx_source_add_column(source, name, is_numeric ? "0" : "", is_numeric);
    return TRUE;
  }
  if (source->label == SX_NO_COLUMN || sx_name_suggests_label(name) ||
      !sx_name_suggests_label(sx_source_column(source, source->label)->header))
    source->label = source->columns->len;
  /* Sparse rows leave out a nominal attribute's first value. */
  sx_source_add_column(source, name, type, FALSE);
  return TRUE;
}

static void read_output(SxSource *source, const char *name) {
  for (gsize column = 0; column < source->columns->len; column++)
    if (g_str_equal(sx_source_column(source, column)->header, name))
      source->label = column;
}

/* A numeric last attribute may be the class although nominal ones come before it. */
static void doubt_label(SxSource *source) {
  if (source->label != SX_NO_COLUMN && source->label + 1 < source->columns->len &&
      !sx_name_suggests_label(sx_source_column(source, source->label)->header))
    source->label = SX_NO_COLUMN;
}

static gboolean open_arff(SxSource *source, SxNotes *notes, SxTask *task, GError **error) {
  SxSplitter *splitter = source->splitter;
  g_autofree char *output = NULL;
  source->format = "ARFF";
  source->has_header = TRUE;
  while (sx_splitter_next_words(splitter, &syntax)) {
    const char *keyword = splitter->cells[0];
    if (starts_with(keyword, "@attribute") && !read_attribute(source, error))
      return FALSE;
    if (source->columns->len > SX_MAX_COLUMNS)
      return sx_check_size(0, source->columns->len, error);
    if (starts_with(keyword, "@output") && splitter->n_cells > 1 && !output)
      output = sx_cell_name(splitter->cells[1]);
    if (starts_with(keyword, "@data") && source->columns->len > 0) {
      doubt_label(source);
      if (output)
        read_output(source, output);
      return TRUE;
    }
  }
  g_set_error_literal(error, SX_ERROR, SX_ERROR_DATA,
                      _("The ARFF header needs @attribute lines and then a @data line"));
  return FALSE;
}

static void read_sparse_row(SxSource *source) {
  const SxSplitter *splitter = source->splitter;
  sx_source_clear_row(source);
  for (gsize i = 0; i < splitter->n_cells; i += 2) {
    guint64 column = SX_NO_COLUMN;
    gboolean has_value = i + 1 < splitter->n_cells;
    if (has_value)
      g_ascii_string_to_unsigned(splitter->cells[i], 10, 0, SX_MAX_COLUMNS, &column, NULL);
    sx_source_set_cell(source, column, splitter->cells[i], splitter->cells[i + has_value]);
  }
}

static gboolean next_row(SxSource *source) {
  SxSplitter *splitter = source->splitter;
  /* "{}" has no words and yet is a row: one of nothing but absent values. */
  while (sx_splitter_next_line(splitter, &syntax)) {
    const char *start = splitter->current.at;
    if (start[strspn(start, " \t")] == '{')
      read_sparse_row(source);
    else if (splitter->n_cells > 0)
      sx_source_take_cells(source, FALSE);
    else
      continue;
    return TRUE;
  }
  return FALSE;
}

const SxReader sx_arff_reader = {recognises, open_arff, next_row};
