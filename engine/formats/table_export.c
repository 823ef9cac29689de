/* Points and predictions as tables. */
#include "engine/base/error.h"
#include "engine/formats/export.h"
#include "engine/formats/writing.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Without it, Excel reads a file in the system's legacy encoding. */
#define BYTE_ORDER_MARK "\uFEFF"

typedef struct {
  const SxDataset *data;
  char delimiter;
  gboolean has_sets;
  GStrv class_cells;
} Table;

static GStrv new_cells(const char *const *names) {
  GStrv cells = g_new0(char *, g_strv_length((GStrv)names) + 1);
  for (gsize i = 0; names[i]; i++) {
    GString *cell = g_string_new(NULL);
    sx_append_cell(cell, names[i]);
    cells[i] = g_string_free(cell, FALSE);
  }
  return cells;
}

static void append_header(GString *text, const Table *table) {
  for (gsize feature = 0; feature < table->data->n_features; feature++) {
    sx_append_cell(text, table->data->feature_names[feature]);
    g_string_append_c(text, table->delimiter);
  }
  g_string_append(text, "class");
  if (table->has_sets)
    g_string_append_printf(text, "%cset", table->delimiter);
  g_string_append_c(text, '\n');
}

static void append_row(GString *text, gsize row, gconstpointer data) {
  const Table *table = data;
  for (gsize feature = 0; feature < table->data->n_features; feature++) {
    sx_append_number(text, sx_dataset_feature(table->data, feature)[row]);
    g_string_append_c(text, table->delimiter);
  }
  g_string_append(text, table->class_cells[table->data->labels[row]]);
  if (table->has_sets) {
    g_string_append_c(text, table->delimiter);
    g_string_append(text, table->data->is_test[row] ? "test" : "train");
  }
  g_string_append_c(text, '\n');
}

char *sx_export_cells(const SxDataset *data, const guint32 *rows, gsize count) {
  g_auto(GStrv) class_cells = new_cells(data->class_names);
  Table table = {data, '\t', FALSE, class_cells};
  for (gsize i = 0; i < count; i++)
    table.has_sets |= data->is_test[rows ? rows[i] : i];
  GString *text = g_string_new(NULL);
  append_header(text, &table);
  for (gsize i = 0; i < count; i++)
    append_row(text, rows ? rows[i] : i, &table);
  return g_string_free(text, FALSE);
}

static gboolean write_csv(const SxResult *result, GFile *file, SxTask *task, GError **error) {
  g_auto(GStrv) class_cells = new_cells(result->data->class_names);
  Table table = {result->data, ',', result->n_test > 0, class_cells};
  g_autoptr(GString) head = g_string_new(BYTE_ORDER_MARK);
  append_header(head, &table);
  return sx_write_lines(&(SxLines){head->str, result->data->n_rows, append_row, &table}, file, task,
                        error);
}

char *sx_export_scores(const SxDataset *data, const char *const *class_names,
                       const guint8 *predicted, const double *scores, GError **error) {
  g_auto(GStrv) class_cells = new_cells(class_names);
  g_autoptr(GString) text = g_string_new("label,score\n");
  guint8 wanted = sx_dataset_count_test(data) > 0;
  for (gsize row = 0; row < data->n_rows; row++) {
    if (data->is_test[row] != wanted)
      continue;
    if (scores && !isfinite(scores[row])) {
      g_set_error(error, SX_ERROR, SX_ERROR_NUMERIC,
                  _("Point %zu lies so far out that its score overflows"), row + 1);
      return NULL;
    }
    g_string_append(text, class_cells[predicted[row]]);
    g_string_append_c(text, ',');
    if (scores)
      sx_append_number(text, scores[row]);
    g_string_append_c(text, '\n');
  }
  return g_string_free(g_steal_pointer(&text), FALSE);
}

static gboolean write_scores(const SxResult *result, GFile *file, SxTask *task, GError **error) {
  g_autofree char *text = sx_export_scores(result->data, result->data->class_names,
                                           result->predicted, result->scores, error);

  return text && sx_task_report(task, 1, error) &&
         sx_write_lines(&(SxLines){BYTE_ORDER_MARK, .tail = text}, file, task, error);
}

const SxExporter sx_csv_exporter = {"csv", N_("Points as CSV"), "csv", sx_export_needs_points,
                                    write_csv};
const SxExporter sx_scores_exporter = {"scores", N_("Predictions as CSV"), "csv",
                                       sx_export_needs_model, write_scores};
