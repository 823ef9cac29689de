#include "engine/formats/survey.h"

#include "engine/formats/cell.h"

#include <math.h>
#include <string.h>

/* In a wide table, a column of numbers is looked at as a label only near either end, or by name. */
#define COUNTED_AT_START 100
#define COUNTED_AT_END 3

/* A file at the limits may have this much beside its data; the exact check comes later. */
#define SPARE_ROWS 1000
#define SPARE_COLUMNS (SX_MAX_COLUMNS - SX_MAX_FEATURES)

static void count_class(SxColumnSurvey *column, const char *cell) {
  int label = sx_classes_add(column->classes, cell);
  column->n_labels += label >= 0;
  if (label != SX_TOO_MANY_CLASSES)
    return;
  g_clear_pointer(&column->classes, sx_classes_free);
  column->has_many_values = TRUE;
}

static void survey_cell(SxColumnSurvey *column, const char *cell, gboolean allows_commas) {
  gboolean by_point = sx_cell_number(cell, '.', NULL);
  gboolean has_mark = allows_commas && strpbrk(cell, ".,");
  gboolean by_comma = has_mark && sx_cell_number(cell, ',', NULL);
  if (by_point || by_comma) {
    column->n_numbers++;
    column->n_points += has_mark && !by_comma;
    column->n_commas += !by_point;
    if (by_point && by_comma && !column->doubtful)
      column->doubtful = g_strdup(cell);
  } else if (!sx_cell_lacks_number(cell)) {
    column->n_texts++;
    if (!column->classes && !column->has_many_values && column->n_numbers == 0)
      column->classes = sx_classes_new(FALSE);
  }
  if (column->classes)
    count_class(column, cell);
}

static void survey_first_cell(SxSurvey *survey, const char *cell, GArray *ids) {
  double value = 0;
  if (!survey->first_is_ids ||
      !sx_cell_number(cell, survey->columns[survey->first].n_commas ? ',' : '.', &value))
    return;
  survey->first_is_ids = value == floor(value);
  if (ids->len == 0)
    survey->first_value = value;
  else
    survey->first_counts &= value == g_array_index(ids, double, ids->len - 1) + 1;
  g_array_append_val(ids, value);
}

static void survey_row(SxSurvey *survey, const SxSource *source, GArray *ids) {
  if (survey->n_rows == 0)
    while (survey->first + 1 < survey->n_columns && !*source->row[survey->first])
      survey->first++;
  for (gsize i = 0; i < survey->n_columns; i++) {
    SxColumnSurvey *column = &survey->columns[i];
    const SxSourceColumn *declared = sx_source_column(source, i);
    if (declared->is_declared && source->row[i] == declared->absent && !column->classes)
      column->n_numbers++;
    else
      survey_cell(column, source->row[i], source->delimiter != 0);
    if (survey->n_rows < SX_PREVIEW_ROWS)
      g_ptr_array_add(survey->preview, sx_cell_excerpt(source->row[i]));
  }
  survey_first_cell(survey, source->row[survey->first], ids);
  survey->n_rows++;
}

static int compare_doubles(gconstpointer one, gconstpointer other) {
  double a = *(const double *)one, b = *(const double *)other;
  return (a > b) - (a < b);
}

static gboolean are_distinct(GArray *values) {
  g_array_sort(values, compare_doubles);
  for (guint i = 1; i < values->len; i++)
    if (g_array_index(values, double, i - 1) == g_array_index(values, double, i))
      return FALSE;
  return TRUE;
}

/* A column's own numbers decide, then the table's, then the delimiter. */
static void decide_decimal_marks(SxSurvey *survey, char delimiter) {
  gsize n_points = 0, n_commas = 0;
  for (gsize i = 0; i < survey->n_columns; i++) {
    if (survey->columns[i].n_numbers >= survey->columns[i].n_texts) {
      n_points += survey->columns[i].n_points;
      n_commas += survey->columns[i].n_commas;
    }
  }
  for (gsize i = 0; i < survey->n_columns; i++) {
    SxColumnSurvey *column = &survey->columns[i];
    gboolean by_comma = column->doubtful && strchr(column->doubtful, ',') && delimiter != ',';
    if (column->n_points + column->n_commas > 0)
      by_comma = column->n_commas > column->n_points;
    else if (n_points + n_commas > 0)
      by_comma = n_commas > n_points;
    column->decimal = by_comma ? ',' : '.';
    column->is_unsure = column->n_points + column->n_commas + n_points + n_commas == 0 &&
                        (delimiter == ';') != by_comma;
  }
}

static SxSurvey *survey_begin(const SxSource *source) {
  SxSurvey *survey = g_new0(SxSurvey, 1);
  survey->n_columns = source->columns->len;
  survey->columns = g_new0(SxColumnSurvey, survey->n_columns);
  survey->first_is_ids = survey->first_counts = !source->is_indexed;
  survey->preview = g_ptr_array_new_with_free_func(g_free);
  for (gsize i = 0; i < survey->n_columns && !source->is_indexed; i++)
    if (i < COUNTED_AT_START || i + COUNTED_AT_END >= survey->n_columns ||
        sx_name_suggests_label(sx_source_column(source, i)->header))
      survey->columns[i].classes = sx_classes_new(FALSE);
  return survey;
}

SxSurvey *sx_survey_new(SxSource *source, SxTask *task, GError **error) {
  g_autoptr(SxSurvey) survey = survey_begin(source);
  g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(double));
  gsize least_features = MAX(survey->n_columns, SPARE_COLUMNS) - SPARE_COLUMNS;
  while (sx_source_next(source)) {
    if (!source->fault)
      survey_row(survey, source, ids);
    if (!sx_check_size(MAX(survey->n_rows, SPARE_ROWS) - SPARE_ROWS, least_features, error) ||
        !sx_source_report(source, task, 0, SX_SURVEY_SHARE, error))
      return NULL;
  }
  survey->first_is_ids = survey->first_is_ids && (survey->first_counts || are_distinct(ids));
  decide_decimal_marks(survey, source->delimiter);
  return g_steal_pointer(&survey);
}

void sx_survey_free(SxSurvey *survey) {
  for (gsize i = 0; i < survey->n_columns; i++) {
    g_free(survey->columns[i].doubtful);
    g_clear_pointer(&survey->columns[i].classes, sx_classes_free);
  }
  g_free(survey->columns);
  g_ptr_array_unref(survey->preview);
  g_free(survey);
}
