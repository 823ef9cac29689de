#include "engine/formats/label_guess.h"

#include "engine/formats/cell.h"

#include <math.h>

/* Up to this many whole numbers at either end of the rows outweigh a column of text. */
#define FEW_CLASSES 3
/* So many classes are plausible in the smallest table, and even where they are fractions. */
#define HANDFUL 5

/* The signs of a label column. Each outweighs all those below it together. */
enum {
  IS_KNOWN = 1 << 11,
  IS_NAMED_LAST = 1 << 10,
  IS_NAMED = 1 << 9,
  LEAVES_A_PLANE = 1 << 8,
  VARIES = 1 << 7,
  REPEATS = 1 << 6,
  IS_DISCRETE = 1 << 5,
  IS_CLEAR_LAST = 1 << 4,
  IS_CLEAR_FIRST = 1 << 3,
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
  gboolean last_repeats;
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

static guint count_classes(const SxPlan *plan, gsize index) {
  const SxClasses *classes = plan->survey->columns[index].classes;
  return classes && !sx_name_suggests_remarks(plan->columns[index].name) ? sx_classes_count(classes)
                                                                         : 0;
}

static guint weigh_contents(const Table *table, gsize index, guint n_classes) {
  const SxColumnSurvey *column = &table->plan->survey->columns[index];
  const char *name = sx_source_column(table->plan->source, index)->header;
  gboolean is_text = !table->plan->columns[index].is_numeric;
  guint weight = is_text ? IS_TEXT : 0;
  if (is_text || !has_fractions(column))
    weight |= IS_DISCRETE;
  if (n_classes <= HANDFUL || 2 * (gsize)n_classes <= table->plan->survey->n_rows)
    weight |= REPEATS;
  if (n_classes > 1)
    weight |= VARIES;
  if (table->n_numeric >= 2U + !is_text)
    weight |= LEAVES_A_PLANE;
  /* Beside an x, y is a coordinate. */
  if (sx_name_suggests_label(name) ||
      (g_ascii_strcasecmp(name, "y") == 0 && !table->has_x && weight & IS_DISCRETE &&
       weight & REPEATS && weight & LEAVES_A_PLANE))
    weight |= IS_NAMED;
  /* A test file may well hold one class only. */
  if (table->known && sx_column_has_classes(column, table->known))
    weight |= IS_KNOWN | VARIES;
  return weight;
}

/* Zero for a column that cannot be the label. */
static guint weigh(const Table *table, gsize index) {
  const SxSurvey *survey = table->plan->survey;
  guint n_classes = count_classes(table->plan, index);
  if (n_classes == 0)
    return 0;
  guint weight = weigh_contents(table, index, n_classes);
  gboolean is_text = weight & IS_TEXT, recurs = n_classes < survey->n_rows;
  gboolean is_clear = is_text || (n_classes <= FEW_CLASSES && recurs);
  gboolean is_possible = weight & IS_NAMED;
  if (index == table->last) {
    weight |= IS_LAST | (is_clear ? IS_CLEAR_LAST : 0) | (weight & IS_NAMED ? IS_NAMED_LAST : 0);
    is_possible |= weight & (IS_DISCRETE | IS_KNOWN) ||
                   (n_classes <= HANDFUL && 2 * (gsize)n_classes <= survey->n_rows);
  } else if (index == table->first || (index == table->first + 1 && survey->first_is_ids &&
                                       (is_text || table->n_numeric > 3))) {
    weight |= is_text || (is_clear && !table->last_repeats) ? IS_CLEAR_FIRST : 0;
    is_possible |= weight & IS_DISCRETE && ((weight & REPEATS && recurs) || weight & IS_KNOWN);
  }
  /* Text that never recurs names things rather than classes. */
  is_possible |= is_text && (recurs || weight & (REPEATS | IS_KNOWN));
  return is_possible ? weight | IS_POSSIBLE : 0;
}

static gboolean holds_data(const SxColumn *column) {
  return column->role == SX_COLUMN_FEATURE || column->role == SX_COLUMN_TEXT;
}

static Table look_over(const SxPlan *plan, const char *const *known) {
  Table table = {plan, known, .first = plan->survey->first};
  for (gsize i = 0; i < plan->survey->n_columns; i++) {
    const SxColumn *column = &plan->columns[i];
    gboolean is_named = sx_name_suggests_label(sx_source_column(plan->source, i)->header);
    /* Remarks after the label do not make it any less the last. */
    if (column->role == SX_COLUMN_FEATURE ||
        (column->role == SX_COLUMN_TEXT && count_classes(plan, i) > !(known || is_named)))
      table.last = i;
    table.n_numeric += column->role == SX_COLUMN_FEATURE;
    table.has_x |= g_ascii_strcasecmp(column->name, "x") == 0;
  }
  table.last_repeats = (weigh(&table, table.last) & REPEATS) != 0;
  return table;
}

gsize sx_guess_label(const SxPlan *plan, const gboolean *is_reserved, const char *const *known,
                     gsize *rival) {
  Table table = look_over(plan, known);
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
