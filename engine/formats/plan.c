#include "engine/formats/plan.h"

#include "engine/base/error.h"
#include "engine/formats/cell.h"
#include "engine/formats/label_guess.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Headers that are empty or repeated give way to the column's number. */
static void name_columns(SxPlan *plan) {
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
  for (gsize i = 0; i < plan->survey->n_columns; i++) {
    const char *header = sx_source_column(plan->source, i)->header;
    if (*header && !g_hash_table_contains(taken, header))
      g_hash_table_add(taken, (gpointer)(plan->columns[i].name = g_strdup(header)));
  }
  for (gsize i = 0; i < plan->survey->n_columns; i++) {
    if (plan->columns[i].name)
      continue;
    GString *name = g_string_new(sx_source_column(plan->source, i)->header);
    g_string_append_printf(name, name->len > 0 ? " (%zu)" : "%zu", i + 1);
    while (g_hash_table_contains(taken, name->str))
      g_string_append(name, "′");
    g_hash_table_add(taken, (gpointer)(plan->columns[i].name = g_string_free(name, FALSE)));
  }
}

static gboolean is_set_column(const char *header, const SxClasses *classes) {
  if (g_ascii_strcasecmp(header, "set") != 0 || !classes)
    return FALSE;
  for (guint i = 0; i < sx_classes_count(classes); i++)
    if (g_ascii_strcasecmp(sx_classes_name(classes, i), "train") != 0 &&
        g_ascii_strcasecmp(sx_classes_name(classes, i), "test") != 0)
      return FALSE;
  return sx_classes_count(classes) > 0;
}

SxPlan *sx_plan_new(const SxSource *source, const SxSurvey *survey) {
  SxPlan *plan = g_new(SxPlan, 1);
  *plan = (SxPlan){
      .source = source,
      .survey = survey,
      .columns = g_new0(SxColumn, survey->n_columns),
      .label = SX_NO_COLUMN,
      .set = SX_NO_COLUMN,
      .features = g_array_new(FALSE, FALSE, sizeof(gsize)),
      .feature_names = g_ptr_array_new_with_free_func(g_free),
  };
  name_columns(plan);
  for (gsize i = 0; i < survey->n_columns; i++) {
    const SxColumnSurvey *found = &survey->columns[i];
    const SxSourceColumn *declared = sx_source_column(source, i);
    SxColumn *column = &plan->columns[i];
    column->is_numeric = declared->is_declared || found->n_numbers > found->n_texts;
    column->role = column->is_numeric ? SX_COLUMN_FEATURE : SX_COLUMN_TEXT;
    /* "-" and "None" are gaps among numbers, but classes among text. */
    gsize n_filled =
        MAX(found->n_numbers + found->n_texts, column->is_numeric ? 0 : found->n_labels);
    if (2 * n_filled < survey->n_rows && !source->is_indexed)
      column->role = SX_COLUMN_EMPTY;
    if (is_set_column(declared->header, found->classes))
      plan->set = i;
  }
  if (plan->set != SX_NO_COLUMN)
    plan->columns[plan->set].role = SX_COLUMN_SET;
  return plan;
}

void sx_plan_free(SxPlan *plan) {
  for (gsize i = 0; i < plan->survey->n_columns; i++)
    g_free((char *)plan->columns[i].name);
  g_free(plan->columns);
  g_array_unref(plan->features);
  g_ptr_array_unref(plan->feature_names);
  g_free(plan);
}

gsize sx_plan_count(const SxPlan *plan, SxColumnRole role) {
  gsize count = 0;
  for (gsize i = 0; i < plan->survey->n_columns; i++)
    count += plan->columns[i].role == role;
  return count;
}

/* One decision in the making. */
typedef struct {
  SxPlan *plan;
  const SxImportOptions *options;
  const SxTemplate *template;
  SxNotes *notes;
  GHashTable *by_name;   /* to the column */
  gboolean *is_reserved; /* as a feature, by the user or the template */
} Decision;

static gsize look_up(GHashTable *table, const char *name) {
  gpointer column = NULL;
  return g_hash_table_lookup_extended(table, name, NULL, &column) ? GPOINTER_TO_SIZE(column)
                                                                  : SX_NO_COLUMN;
}

static gsize find_column(const Decision *decision, const char *wanted, GError **error) {
  const SxPlan *plan = decision->plan;
  g_autofree char *valid = g_utf8_make_valid(wanted, -1);
  g_autofree char *name = sx_cell_name(valid);
  gsize column = look_up(decision->by_name, name), n_columns = plan->survey->n_columns;
  guint64 number = 0;
  if (column != SX_NO_COLUMN)
    return column;
  if (g_ascii_string_to_unsigned(name, 10, 1, n_columns, &number, NULL))
    return number - 1;

  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (column = 0; column < n_columns; column++) {
    if (g_ascii_strcasecmp(plan->columns[column].name, name) == 0)
      return column;
    g_ptr_array_add(names, (gpointer)plan->columns[column].name);
  }
  g_autofree char *list = sx_notes_quote_names(names);
  g_set_error(error, SX_ERROR, SX_ERROR_PARAMETER, _("There is no column “%s”; the columns are %s"),
              name, list);
  return SX_NO_COLUMN;
}

static void reserve(Decision *decision, gsize column) {
  g_array_append_val(decision->plan->features, column);
  if (column != SX_NO_COLUMN)
    decision->is_reserved[column] = TRUE;
}

static gboolean reserve_chosen(Decision *decision, GError **error) {
  for (const char *const *name = decision->options->features; name && *name; name++) {
    gsize column = find_column(decision, *name, error);
    if (column == SX_NO_COLUMN)
      return FALSE;
    if (decision->is_reserved[column] || !decision->plan->columns[column].is_numeric) {
      g_set_error(error, SX_ERROR, SX_ERROR_PARAMETER,
                  decision->is_reserved[column]
                      ? _("Column “%s” is chosen twice")
                      : _("Column “%s” does not hold numbers, so it cannot be a feature"),
                  decision->plan->columns[column].name);
      return FALSE;
    }
    reserve(decision, column);
  }
  return TRUE;
}

/* Reserves the template's features if `columns` has all their names. */
static gboolean reserve_by_name(Decision *decision, GHashTable *columns) {
  const char *const *names = decision->template->feature_names;
  for (gsize i = 0; names[i]; i++)
    if (!g_hash_table_contains(columns, names[i]))
      return FALSE;
  for (gsize i = 0; names[i]; i++)
    reserve(decision, look_up(columns, names[i]));
  return TRUE;
}

static gboolean needs_labels(const Decision *decision) {
  return decision->template ? decision->template->needs_labels : !decision->options->fallback_class;
}

static gsize guess_label(const Decision *decision) {
  const SxPlan *plan = decision->plan;
  const SxTemplate *template = decision->template;
  gsize rival = SX_NO_COLUMN;
  gsize label =
      sx_guess_label(plan, decision->is_reserved, template ? template->class_names : NULL, &rival);
  if (label == SX_NO_COLUMN)
    return label;

  /* Where a label is optional, it takes no column of numbers that the features need. */
  gsize n_needed = template ? g_strv_length((GStrv) template->feature_names) : 2;
  if (!needs_labels(decision) && plan->columns[label].is_numeric &&
      (sx_plan_count(plan, SX_COLUMN_FEATURE) <= n_needed ||
       (template && !sx_column_has_classes(&plan->survey->columns[label], template->class_names))))
    return SX_NO_COLUMN;
  if (rival != SX_NO_COLUMN)
    sx_notes_add(decision->notes, _("Column “%s” was taken as the label; “%s” could be it too."),
                 plan->columns[label].name, plan->columns[rival].name);
  return label;
}

static gboolean decide_label(Decision *decision, GError **error) {
  SxPlan *plan = decision->plan;
  if (decision->options->label) {
    plan->label = find_column(decision, decision->options->label, error);
    if (plan->label == SX_NO_COLUMN)
      return FALSE;
  } else {
    plan->label = plan->source->label != SX_NO_COLUMN ? plan->source->label : guess_label(decision);
  }

  if (plan->label == SX_NO_COLUMN) {
    if (needs_labels(decision))
      g_set_error(error, SX_ERROR, SX_ERROR_NO_LABEL,
                  _("No column looks like a label, with at most %d classes that recur. Choose the "
                    "label column"),
                  SX_MAX_CLASSES);
    return !needs_labels(decision);
  }
  if (decision->is_reserved[plan->label]) {
    g_set_error(error, SX_ERROR, SX_ERROR_PARAMETER,
                _("Column “%s” cannot be both the label and a feature"),
                plan->columns[plan->label].name);
    return FALSE;
  }
  plan->columns[plan->label].role = SX_COLUMN_LABEL;
  plan->set = plan->set == plan->label ? SX_NO_COLUMN : plan->set;
  return TRUE;
}

static void decide_id(const Decision *decision) {
  SxPlan *plan = decision->plan;
  const SxSurvey *survey = plan->survey;
  const SxTemplate *template = decision->template;
  gsize n_needed = template ? MAX(2, g_strv_length((GStrv) template->feature_names)) : 2;
  if (plan->columns[survey->first].role != SX_COLUMN_FEATURE || !survey->first_is_ids ||
      decision->is_reserved[survey->first] || sx_plan_count(plan, SX_COLUMN_FEATURE) <= n_needed)
    return;
  const char *header = sx_source_column(plan->source, survey->first)->header;
  /* A test file may count on from where its training file stopped. */
  gboolean counts_rows =
      survey->first_counts && (template || survey->first_value == 0 || survey->first_value == 1);
  if (plan->source->has_header ? !*header || sx_name_suggests_id(header)
                               : counts_rows || plan->label == survey->first + 1)
    plan->columns[survey->first].role = SX_COLUMN_ID;
}

static char *numbered_name(gsize number) {
  static const char *const subscripts[] = {"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"};
  g_autofree char *digits = g_strdup_printf("%zu", number);
  GString *name = g_string_new("x");
  for (const char *digit = digits; *digit; digit++)
    g_string_append(name, subscripts[*digit - '0']);
  return g_string_free(name, FALSE);
}

/* What each column would be called as a feature. Without a header they are x₁, x₂… in order,
 * wherever the label stands and whichever are then chosen. */
static GPtrArray *name_candidates(const Decision *decision) {
  const SxPlan *plan = decision->plan;
  GPtrArray *names = g_ptr_array_new_full(plan->survey->n_columns, g_free);
  gsize number = plan->source->is_indexed && g_str_equal(plan->columns[0].name, "0") ? 0 : 1;
  for (gsize i = 0; i < plan->survey->n_columns; i++) {
    char *name = NULL;
    if (plan->columns[i].role == SX_COLUMN_FEATURE || decision->is_reserved[i])
      name = plan->source->has_header ? g_strdup(plan->columns[i].name) : numbered_name(number++);
    g_ptr_array_add(names, name);
  }
  return names;
}

static void reserve_candidates(Decision *decision, gsize limit) {
  SxPlan *plan = decision->plan;
  for (gsize i = 0; i < plan->survey->n_columns && plan->features->len < limit; i++)
    if (plan->columns[i].role == SX_COLUMN_FEATURE)
      reserve(decision, i);
}

static gboolean match_template(Decision *decision, const GPtrArray *candidates, GError **error) {
  SxPlan *plan = decision->plan;
  const char *const *wanted = decision->template->feature_names;
  gsize n_wanted = g_strv_length((GStrv)wanted);
  g_autoptr(GHashTable) columns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (gsize number = 0; plan->source->is_indexed && number <= SX_MAX_FEATURES; number++)
    g_hash_table_insert(columns, numbered_name(number), GSIZE_TO_POINTER(SX_NO_COLUMN));
  for (gsize i = 0; i < candidates->len; i++)
    if (candidates->pdata[i])
      g_hash_table_insert(columns, g_strdup(candidates->pdata[i]), GSIZE_TO_POINTER(i));
  if (plan->features->len == 0 && reserve_by_name(decision, columns))
    return TRUE;

  if (plan->features->len == 0)
    reserve_candidates(decision, plan->source->is_indexed ? n_wanted : G_MAXSIZE);
  while (plan->source->is_indexed && plan->features->len < n_wanted)
    reserve(decision, SX_NO_COLUMN);
  gboolean fits = plan->features->len == n_wanted;
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (gsize i = 0; i < n_wanted; i++) {
    /* A name in another place shows that the order is not the same. */
    gsize namesake = plan->source->has_header ? look_up(columns, wanted[i]) : SX_NO_COLUMN;
    fits = fits && (namesake == SX_NO_COLUMN || namesake == sx_plan_feature(plan, i));
    g_ptr_array_add(names, (gpointer)wanted[i]);
  }
  g_autofree char *list = sx_notes_quote_names(names);
  if (!fits)
    g_set_error(error, SX_ERROR, SX_ERROR_DATA,
                _("The columns match the features neither by name nor by position. Needed are %s"),
                list);
  else if (plan->source->has_header)
    sx_notes_add(decision->notes, _("The columns have other names, and were taken in order as %s."),
                 list);
  return fits;
}

static gboolean refuse_text(const SxPlan *plan, GError **error) {
  g_set_error_literal(
      error, SX_ERROR, SX_ERROR_DATA,
      plan->survey->n_columns == 1
          ? _("The lines do not fall into columns at any of , ; | or a tab or space")
          : _("There is no column of numbers to use as a feature"));
  return FALSE;
}

static gboolean decide_features(Decision *decision, gboolean is_matched, GError **error) {
  SxPlan *plan = decision->plan;
  g_autoptr(GPtrArray) candidates = name_candidates(decision);
  if (decision->template && !is_matched && !match_template(decision, candidates, error))
    return FALSE;
  if (plan->features->len == 0)
    reserve_candidates(decision, G_MAXSIZE);
  if (plan->features->len == 0)
    return refuse_text(plan, error);

  for (gsize i = 0; i < plan->features->len; i++)
    g_ptr_array_add(plan->feature_names,
                    g_strdup(decision->template ? decision->template->feature_names[i]
                                                : candidates->pdata[sx_plan_feature(plan, i)]));
  for (gsize i = 0; i < plan->survey->n_columns; i++) {
    if (decision->is_reserved[i])
      plan->columns[i].role = SX_COLUMN_FEATURE;
    else if (plan->columns[i].role == SX_COLUMN_FEATURE)
      plan->columns[i].role = SX_COLUMN_NOT_CHOSEN;
  }
  return TRUE;
}

gboolean sx_plan_decide(SxPlan *plan, const SxImportOptions *options, const SxTemplate *template,
                        SxNotes *notes, GError **error) {
  g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
  g_autofree gboolean *is_reserved = g_new0(gboolean, plan->survey->n_columns);
  for (gsize i = 0; i < plan->survey->n_columns; i++)
    g_hash_table_insert(by_name, (gpointer)plan->columns[i].name, GSIZE_TO_POINTER(i));
  Decision decision = {plan, options, template, notes, by_name, is_reserved};

  if (sx_plan_count(plan, SX_COLUMN_FEATURE) == 0)
    return refuse_text(plan, error);
  gboolean is_matched = template && plan->source->has_header && reserve_by_name(&decision, by_name);
  if ((!is_matched && !reserve_chosen(&decision, error)) || !decide_label(&decision, error))
    return FALSE;
  /* Every query is to be answered, whichever set it is in. */
  if (template && !template->needs_labels)
    plan->set = SX_NO_COLUMN;
  decide_id(&decision);
  return decide_features(&decision, is_matched, error);
}
