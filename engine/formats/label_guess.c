#include "engine/formats/label_guess.h"

#include "engine/formats/cell.h"

#include <math.h>

/* Up to this many whole numbers at the end of each row outweigh a column of text. */
#define FEW_CLASSES 3

/* The signs of a label column. Each outweighs all those below it together. */
enum {
  IS_KNOWN = 1 << 9,
  IS_NAMED = 1 << 8,
  LEAVES_A_PLANE = 1 << 7,
  VARIES = 1 << 6,
  REPEATS = 1 << 5,
  IS_DISCRETE = 1 << 4,
  IS_CLEAR_LAST = 1 << 3,
  IS_TEXT = 1 << 2,
  IS_LAST = 1 << 1,
  IS_POSSIBLE = 1 << 0,
};

typedef struct {
  const SxPlan *plan;
  const char *const *known;
  gsize first, last; /* of the columns that hold data */
  gsize n_numeric;
  gboolean has_x;
} Table;

gboolean sx_column_has_classes(const SxColumnSurvey *column, const char *const *known) {
  guint count = column->classes ? sx_classes_count(column->classes) : 0, n_known = 0;
  for (guint label = 0; label < count; label++)
    n_known += sx_classes_match(known, sx_classes_name(column->classes, label)) >= 0;
  return n_known > 0 && 2 * n_known >= count;
}

static gboolean has_fractions(const SxColumnSurvey *column) {
  double value = 0;
  for (guint label = 0; label < sx_classes_count(column->classes); label++)
    if (sx_cell_number(sx_classes_name(column->classes, label), column->decimal, &value) &&
        value != floor(value))
      return TRUE;
  return FALSE;
}

static guint weigh(const Table *table, gsize index) {
  const SxSurvey *survey = table->plan->survey;
  const SxColumnSurvey *column = &survey->columns[index];
  const char *name = table->plan->columns[index].name;
  guint n_classes = column->classes ? sx_classes_count(column->classes) : 0;
  if (n_classes == 0)
    return 0;

  gboolean is_text = !table->plan->columns[index].is_numeric, is_last = index == table->last;
  gboolean is_discrete = is_text || !has_fractions(column);
  gboolean repeats = n_classes <= 2 || 2 * (gsize)n_classes <= survey->n_rows;
  /* Beside an x, y is a coordinate. */
  gboolean is_named = sx_name_suggests_label(name) || (g_ascii_strcasecmp(name, "y") == 0 &&
                                                       !table->has_x && is_discrete && repeats);
  gboolean is_known = table->known && sx_column_has_classes(column, table->known);
  gboolean is_first = index == table->first ||
                      (index == table->first + 1 && survey->first_is_ids && table->n_numeric > 3);
  if (!is_named && !is_text &&
      !(is_last ? is_discrete || (repeats && survey->n_rows > 2)
                : is_first && is_discrete && repeats))
    return 0;
  /* Names of things are no classes, unless they stand where labels do. */
  if (is_text && !is_named && !is_known && !is_last && !repeats && n_classes == survey->n_rows)
    return 0;

  return IS_POSSIBLE | (is_known ? IS_KNOWN | VARIES : 0) | (is_named ? IS_NAMED : 0) |
         (table->n_numeric >= 2U + !is_text ? LEAVES_A_PLANE : 0) | (n_classes > 1 ? VARIES : 0) |
         (repeats ? REPEATS : 0) | (is_discrete ? IS_DISCRETE : 0) |
         (is_last && (is_text || n_classes <= FEW_CLASSES) ? IS_CLEAR_LAST : 0) |
         (is_text ? IS_TEXT : 0) | (is_last ? IS_LAST : 0);
}

static gboolean holds_data(const SxColumn *column) {
  return column->role == SX_COLUMN_FEATURE || column->role == SX_COLUMN_TEXT;
}

gsize sx_guess_label(const SxPlan *plan, const gboolean *is_reserved, const char *const *known,
                     gsize *rival) {
  Table table = {plan, known, .first = plan->survey->first};
  for (gsize i = 0; i < plan->survey->n_columns; i++) {
    const SxColumn *column = &plan->columns[i];
    /* Remarks after the label do not make it any less the last. */
    if (column->role == SX_COLUMN_FEATURE ||
        (column->role == SX_COLUMN_TEXT && plan->survey->columns[i].classes))
      table.last = i;
    table.n_numeric += column->role == SX_COLUMN_FEATURE;
    table.has_x |= g_ascii_strcasecmp(column->name, "x") == 0;
  }

  gsize label = *rival = SX_NO_COLUMN;
  guint best = 0, second = 0;
  for (gsize i = 0; i < plan->survey->n_columns; i++) {
    guint weight = holds_data(&plan->columns[i]) && !is_reserved[i] ? weigh(&table, i) : 0;
    if (weight > 0 && weight >= best) {
      *rival = label;
      second = best;
      label = i;
      best = weight;
    } else if (weight > second) {
      *rival = i;
      second = weight;
    }
  }
  /* Where only position decided, and not in the usual way, the user should know. */
  gboolean rival_leads = second & IS_TEXT && *rival == table.first && !(best & IS_TEXT);
  if ((best ^ second) >= IS_DISCRETE || (best & IS_CLEAR_LAST && !rival_leads))
    *rival = SX_NO_COLUMN;
  return label;
}
