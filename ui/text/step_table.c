#include "ui/text/step_table.h"

#include "engine/formats/writing.h"
#include "ui/text/number.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define DIGITS 3
#define OBJECTIVE_DIGITS 5
#define MOST_IN_A_CELL 12

static const char *name_objective(const char *figure) {
  if (!figure)
    return NULL;
  return g_str_equal(figure, SX_DUAL_OBJECTIVE) ? _("Dual")
         : g_str_equal(figure, SX_LOSS)         ? _("Loss")
                                                : _("Errors");
}

const char *sx_text_step_heading(const SxStepRow *row, SxStepColumn column) {
  switch (column) {
  case SX_STEP_COLUMN_STEP:
    return _("Step");
  case SX_STEP_COLUMN_MACHINE:
    return row->positive ? _("Classes") : NULL;
  case SX_STEP_COLUMN_POINTS:
    return row->n_points == 0 ? NULL : row->n_points == 1 ? _("Point") : _("Points");
  case SX_STEP_COLUMN_MODEL:
    return row->n_weights > 0 ? "w" : row->alphas && row->n_points > 0 ? "α" : NULL;
  case SX_STEP_COLUMN_BIAS:
    return isnan(row->b) ? NULL : "b";
  default:
    return name_objective(sx_step_row_objective(row));
  }
}

static gsize count_shown(const SxStepRow *row) {
  return MIN(row->n_listed, MOST_IN_A_CELL);
}

static const char *ending(const SxStepRow *row) {
  return count_shown(row) < row->n_points ? "…" : "";
}

static char *list_points(const SxStepRow *row) {
  GString *text = g_string_new(NULL);
  if (row->n_points > SX_MAX_EVENT_POINTS)
    g_string_printf(text, "(%u) ", (guint)row->n_points);
  for (gsize i = 0; i < count_shown(row); i++)
    g_string_append_printf(text, "%s%u", i > 0 ? ", " : "", row->points[i]);
  return g_string_free(g_string_append(text, ending(row)), FALSE);
}

static char *list_numbers(const char *opening, const double *values, gsize count,
                          const char *closing) {
  GString *text = g_string_new(opening);
  for (gsize i = 0; i < count; i++) {
    g_autofree char *number = sx_text_number(values[i], DIGITS);
    g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", number);
  }
  return g_string_free(g_string_append(text, closing), FALSE);
}

static char *name_machine(const SxStepRow *row) {
  return g_strdup_printf(_("%s against %s"), row->negative ? row->negative : _("the rest"),
                         row->positive);
}

char *sx_text_step_cell(const SxStepRow *row, SxStepColumn column) {
  if (!sx_text_step_heading(row, column))
    return g_strdup("");
  switch (column) {
  case SX_STEP_COLUMN_STEP:
    return sx_text_count(row->step);
  case SX_STEP_COLUMN_MACHINE:
    return name_machine(row);
  case SX_STEP_COLUMN_POINTS:
    return list_points(row);
  case SX_STEP_COLUMN_MODEL:
    return row->n_weights > 0 ? list_numbers("(", row->w, row->n_weights, ")")
                              : list_numbers("", row->alphas, count_shown(row), ending(row));
  case SX_STEP_COLUMN_BIAS:
    return sx_text_number(row->b, DIGITS);
  default:
    return sx_text_number(sx_numbers_get(&row->figures, sx_step_row_objective(row)),
                          OBJECTIVE_DIGITS);
  }
}

static void append_words(GString *text, char *owned) {
  sx_append_cell(g_string_append_c(text, '\t'), owned);
  g_free(owned);
}

static void append_value(GString *text, gboolean exists, double value) {
  g_string_append_c(text, '\t');
  if (exists)
    sx_append_number(text, value + 0.0); /* which turns −0 into 0 */
}

static void append_headings(GString *text, const SxStepRow *row, gsize n_places,
                            const char *const *feature_names) {
  g_string_append(text, sx_text_step_heading(row, SX_STEP_COLUMN_STEP));
  if (row->positive)
    append_words(text, g_strdup(sx_text_step_heading(row, SX_STEP_COLUMN_MACHINE)));
  for (gsize i = 0; i < n_places; i++) {
    append_words(text, n_places == 1 ? g_strdup(_("Point"))
                                     : g_strdup_printf(_("Point %u"), (guint)i + 1));
    if (row->alphas)
      append_words(text, n_places == 1 ? g_strdup("α") : g_strdup_printf("α %u", (guint)i + 1));
  }
  for (gsize i = 0; i < row->n_weights; i++)
    append_words(text, g_strdup_printf("w %s", feature_names[i]));
  for (SxStepColumn column = SX_STEP_COLUMN_BIAS; column < SX_STEP_COLUMN_COUNT; column++)
    if (sx_text_step_heading(row, column))
      append_words(text, g_strdup(sx_text_step_heading(row, column)));
  g_string_append_c(text, '\n');
}

static void append_line(GString *text, const SxStepRow *row, gsize n_places) {
  g_string_append_printf(text, "%" G_GUINT64_FORMAT, row->step);
  if (row->positive)
    append_words(text, name_machine(row));
  for (gsize i = 0; i < n_places; i++) {
    gboolean exists = i < row->n_listed;
    append_value(text, exists, exists ? row->points[i] : 0);
    if (row->alphas)
      append_value(text, exists, exists ? row->alphas[i] : 0);
  }
  for (gsize i = 0; i < row->n_weights; i++)
    append_value(text, TRUE, row->w[i]);
  if (!isnan(row->b))
    append_value(text, TRUE, row->b);
  if (sx_step_row_objective(row))
    append_value(text, TRUE, sx_numbers_get(&row->figures, sx_step_row_objective(row)));
  g_string_append_c(text, '\n');
}

char *sx_text_step_sheet(const GPtrArray *rows, const char *const *feature_names) {
  gsize n_places = 0;
  for (guint i = 0; i < rows->len; i++)
    n_places = MAX(n_places, ((const SxStepRow *)rows->pdata[i])->n_listed);
  GString *text = g_string_new(NULL);
  append_headings(text, rows->pdata[0], n_places, feature_names);
  for (guint i = 0; i < rows->len; i++)
    append_line(text, rows->pdata[i], n_places);
  return g_string_free(text, FALSE);
}
