#include "engine/formats/import.h"

#include "engine/base/error.h"
#include "engine/base/shared.h"
#include "engine/formats/gather.h"
#include "engine/formats/input.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* What the rows are wanted for; zeroed, a data set of their own. */
typedef struct {
  const SxTemplate *template;
  const SxDataset *training;
} Purpose;

static const SxImportOptions no_options = {0};

const char *sx_column_role_title(SxColumnRole role) {
  static const char *const titles[] = {
      [SX_COLUMN_FEATURE] = N_("Feature"),
      [SX_COLUMN_LABEL] = N_("Label"),
      [SX_COLUMN_SET] = N_("Training or test"),
      [SX_COLUMN_ID] = N_("Left out: an id"),
      [SX_COLUMN_TEXT] = N_("Left out: text"),
      [SX_COLUMN_EMPTY] = N_("Left out: mostly empty"),
      [SX_COLUMN_NOT_CHOSEN] = N_("Left out: not chosen"),
  };
  return _(titles[role]);
}

static void note_left_out(const SxPlan *plan, SxColumnRole role, const char *reason,
                          SxNotes *notes) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  for (gsize i = 0; i < plan->survey->n_columns; i++) {
    const SxColumnSurvey *found = &plan->survey->columns[i];
    gboolean is_margin =
        found->n_numbers + found->n_texts == 0 && !*sx_source_column(plan->source, i)->header;
    if (plan->columns[i].role == role && !is_margin)
      g_ptr_array_add(names, (gpointer)plan->columns[i].name);
  }
  g_autofree char *list = sx_notes_quote_names(names);
  if (names->len > 0)
    sx_notes_add(
        notes, ngettext("Column %s was left out: %s.", "Columns %s were left out: %s.", names->len),
        list, reason);
}

/* "1,250" is a thousand times more in one country than in another. */
static void note_doubtful_numbers(const SxPlan *plan, SxNotes *notes) {
  for (gsize i = 0; i < plan->survey->n_columns; i++) {
    const SxColumnSurvey *found = &plan->survey->columns[i];
    if (plan->columns[i].role != SX_COLUMN_FEATURE || !found->doubtful)
      continue;
    if (!strchr(found->doubtful, found->decimal))
      sx_notes_add(notes, _("The mark in “%s”, in column “%s”, was read as separating thousands."),
                   found->doubtful, plan->columns[i].name);
    else if (found->decimal == ',' && found->n_commas == 0)
      sx_notes_add(notes, _("The comma in “%s”, in column “%s”, was read as a decimal comma."),
                   found->doubtful, plan->columns[i].name);
  }
}

static void note_columns(const SxPlan *plan, const SxImportOptions *options, SxNotes *notes) {
  if (!options->features) {
    note_left_out(plan, SX_COLUMN_ID, _("row numbers or ids"), notes);
    note_left_out(plan, SX_COLUMN_TEXT, _("text, not numbers"), notes);
    note_left_out(plan, SX_COLUMN_EMPTY, _("empty in most rows"), notes);
    note_left_out(plan, SX_COLUMN_NOT_CHOSEN, _("not among the features trained on"), notes);
  }
  note_doubtful_numbers(plan, notes);
}

static const char *const *merge_classes(const SxDataset *data, const SxDataset *added,
                                        guint8 *labels, SxNotes *notes, GError **error) {
  const char *names[SX_MAX_CLASSES];
  guint count = data->n_classes;
  memcpy(names, data->class_names, count * sizeof *names);
  for (guint i = 0; i < added->n_classes; i++) {
    int known = sx_classes_match(data->class_names, added->class_names[i]);
    labels[i] = known >= 0 ? (guint)known : count;
    if (known >= 0)
      continue;
    if (count == SX_MAX_CLASSES) {
      g_set_error(error, SX_ERROR, SX_ERROR_LIMIT,
                  _("Together the files have more than the limit of %d classes"), SX_MAX_CLASSES);
      return NULL;
    }
    names[count++] = added->class_names[i];
    sx_notes_add(notes, _("Class “%s” is not in the training data, so its points count as errors."),
                 added->class_names[i]);
  }
  return sx_shared_strings(names, count);
}

static const SxDataset *append_test_rows(const SxDataset *data, const SxDataset *added,
                                         SxNotes *notes, GError **error) {
  gsize n_old = data->n_rows, n_rows = n_old + added->n_rows;
  guint8 new_labels[SX_MAX_CLASSES];
  const char *const *class_names = sx_check_size(n_rows, data->n_features, error)
                                       ? merge_classes(data, added, new_labels, notes, error)
                                       : NULL;
  if (!class_names)
    return NULL;

  double *values = sx_shared_array(double, n_rows * data->n_features);
  for (gsize feature = 0; feature < data->n_features; feature++) {
    double *column = values + feature * n_rows;
    memcpy(column, sx_dataset_feature(data, feature), n_old * sizeof(double));
    memcpy(column + n_old, sx_dataset_feature(added, feature), added->n_rows * sizeof(double));
  }
  guint8 *labels = sx_shared_array(guint8, n_rows), *is_test = sx_shared_array(guint8, n_rows);
  guint32 *ids = sx_shared_array(guint32, n_rows);
  for (gsize row = 0; row < n_rows; row++) {
    labels[row] = row < n_old ? data->labels[row] : new_labels[added->labels[row - n_old]];
    is_test[row] = row < n_old ? data->is_test[row] : TRUE;
    ids[row] = row < n_old ? data->ids[row] : (row > 0 ? ids[row - 1] : 0) + 1;
  }
  return sx_dataset_new(&(SxDataset){n_rows, data->n_features, g_strv_length((GStrv)class_names),
                                     values, labels, is_test, ids,
                                     sx_shared_ref(data->feature_names), class_names});
}

static const SxDataset *read_data(SxSource *source, SxPlan *plan, const SxImportOptions *options,
                                  Purpose purpose, SxNotes *notes, SxTask *task, GError **error) {
  /* Without one good row there is nothing to guess from, and the rows' faults say more. */
  if (plan->survey->n_rows == 0)
    return sx_gather(source, plan, "", notes, task, error);
  if (!sx_plan_decide(plan, options, purpose.template, notes, error))
    return NULL;
  note_columns(plan, options, notes);

  const char *only_class = plan->label == SX_NO_COLUMN ? options->fallback_class : NULL;
  if (purpose.template && !purpose.template->needs_labels)
    only_class = "?";
  sx_autoshared const SxDataset *data = sx_gather(source, plan, only_class, notes, task, error);
  if (data && purpose.training)
    sx_shared_take(&data, append_test_rows(purpose.training, data, notes, error));
  if (data)
    sx_classes_note_twins(data->class_names, notes);
  return g_steal_pointer(&data);
}

static void clear_import(gpointer block) {
  SxImport *import = block;
  for (gsize i = 0; i < import->n_columns; i++)
    g_free((char *)import->columns[i].name);
  g_free((SxColumn *)import->columns);
  g_clear_error((GError **)&import->problem);
  sx_shared_unref(import->data);
  sx_shared_unref(import->preview);
  sx_shared_unref(import->notes);
}

static const SxImport *import_text(const char *text, const SxImportOptions *options,
                                   Purpose purpose, SxTask *task, GError **error) {
  g_autoptr(SxNotes) notes = sx_notes_new();
  g_autoptr(SxSource) source = sx_source_open(text, notes, task, error);
  g_autoptr(SxSurvey) survey = source ? sx_survey_new(source, task, error) : NULL;
  if (!survey)
    return NULL;
  g_autoptr(SxPlan) plan = sx_plan_new(source, survey);
  GError *problem = NULL;
  const SxDataset *data = read_data(source, plan, options, purpose, notes, task, &problem);
  if (g_error_matches(problem, SX_ERROR, SX_ERROR_CANCELLED)) {
    g_propagate_error(error, problem);
    return NULL;
  }

  SxColumn *columns = g_memdup2(plan->columns, survey->n_columns * sizeof(SxColumn));
  for (gsize i = 0; i < survey->n_columns; i++)
    columns[i].name = g_strdup(columns[i].name);
  SxImport *import = sx_shared_new(sizeof *import, clear_import);
  *import = (SxImport){
      .data = data,
      .problem = problem,
      .format = source->format,
      .n_columns = survey->n_columns,
      .columns = columns,
      .n_preview_rows = survey->preview->len / survey->n_columns,
      .preview =
          sx_shared_strings((const char *const *)survey->preview->pdata, survey->preview->len),
      .notes = sx_notes_list(notes),
  };
  return import;
}

static const SxImport *import_file(GFile *file, const SxImportOptions *options, Purpose purpose,
                                   SxTask *task, GError **error) {
  options = options ? options : &no_options;
  g_autofree char *text = sx_read_file(file, options->encoding, SX_MAX_DATA_GIGABYTES, task, error);
  return text ? import_text(text, options, purpose, task, error) : NULL;
}

const SxImport *sx_import_file(GFile *file, const SxImportOptions *options, SxTask *task,
                               GError **error) {
  return import_file(file, options, (Purpose){0}, task, error);
}

const SxImport *sx_import_text(const char *text, const SxImportOptions *options, SxTask *task,
                               GError **error) {
  if (!sx_check_text(text, strlen(text), "UTF-8", error))
    return NULL;
  return import_text(text, options ? options : &no_options, (Purpose){0}, task, error);
}

const SxImport *sx_import_test_rows(GFile *file, const SxDataset *data,
                                    const SxImportOptions *options, SxTask *task, GError **error) {
  SxTemplate template = {data->feature_names, data->class_names, .needs_labels = TRUE};
  return import_file(file, options, (Purpose){&template, data}, task, error);
}

const SxImport *sx_import_queries(GFile *file, const SxModel *model, const SxImportOptions *options,
                                  SxTask *task, GError **error) {
  SxTemplate template = {model->feature_names, model->class_names};
  return import_file(file, options, (Purpose){&template}, task, error);
}
