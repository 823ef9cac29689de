#include "engine/formats/import.h"

#include "engine/base/error.h"
#include "engine/base/shared.h"
#include "engine/data/edit.h"
#include "engine/formats/cell.h"
#include "engine/formats/document_file.h"
#include "engine/formats/export.h"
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
    sx_notes_add(notes,
                 g_dngettext(GETTEXT_PACKAGE, "Column %s was left out: %s.",
                             "Columns %s were left out: %s.", names->len),
                 list, reason);
}

static void note_kept_ids(const SxPlan *plan, SxNotes *notes) {
  for (gsize i = 0; i < plan->survey->n_columns && plan->source->has_header; i++)
    if (plan->columns[i].role == SX_COLUMN_FEATURE && sx_name_suggests_id(plan->columns[i].name))
      sx_notes_add(notes, _("Column “%s” is named like an id, but is used as a feature."),
                   plan->columns[i].name);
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
    else if (found->is_unsure)
      sx_notes_add(notes, _("The mark in “%s”, in column “%s”, was read as a decimal mark."),
                   found->doubtful, plan->columns[i].name);
  }
}

static void note_columns(const SxPlan *plan, const SxImportOptions *options, SxNotes *notes) {
  if (!options->features) {
    note_left_out(plan, SX_COLUMN_ID, _("row numbers or ids"), notes);
    note_left_out(plan, SX_COLUMN_TEXT, _("text, not numbers"), notes);
    note_left_out(plan, SX_COLUMN_EMPTY, _("empty in most rows"), notes);
    note_left_out(plan, SX_COLUMN_NOT_CHOSEN, _("not among the features trained on"), notes);
    note_kept_ids(plan, notes);
  }
  note_doubtful_numbers(plan, notes);
}

static const SxDataset *append_test_rows(const SxDataset *data, const SxDataset *added,
                                         SxNotes *notes, GError **error) {
  const char *names[SX_MAX_CLASSES];
  for (guint i = 0; i < added->n_classes; i++) {
    int known = sx_classes_match(data->class_names, added->class_names[i]);
    names[i] = known >= 0 ? data->class_names[known] : added->class_names[i];
    if (known < 0)
      sx_notes_add(notes,
                   _("Class “%s” is not in the training data, so its points count as errors."),
                   names[i]);
  }
  SxDataset parts = sx_dataset_parts(added);
  sx_shared_take(&parts.class_names, sx_shared_strings(names, added->n_classes));
  sx_shared_take(&parts.is_test,
                 memset(sx_shared_array(guint8, added->n_rows), TRUE, added->n_rows));
  sx_autoshared const SxDataset *tests = sx_dataset_new(&parts);
  if (!sx_check_size(data->n_rows + added->n_rows, data->n_features, error))
    return NULL;
  return sx_dataset_append(data, tests, error);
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
      .n_preview_rows = MIN(survey->n_rows, SX_PREVIEW_ROWS),
      .preview =
          sx_shared_strings((const char *const *)survey->preview->pdata, survey->preview->len),
      .notes = sx_notes_list(notes),
  };
  return import;
}

/* A document's points pass through a table, so that columns are matched in one way only. */
static char *read_text(GFile *file, const char *encoding, SxTask *task, GError **error) {
  if (!sx_file_is_document(file))
    return sx_read_file(file, encoding, SX_MAX_DATA_GIGABYTES, task, error);
  sx_autoshared const SxDocument *document = sx_document_load(file, task, error);
  const SxDataset *data = document ? sx_document_scene(document)->data : NULL;
  return data ? sx_export_cells(data, NULL, data->n_rows) : NULL;
}

static const SxImport *import_file(GFile *file, const SxImportOptions *options, Purpose purpose,
                                   SxTask *task, GError **error) {
  options = options ? options : &no_options;
  g_autofree char *text = read_text(file, options->encoding, task, error);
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
