#include "app/cli/job.h"

#include "app/cli/files.h"
#include "app/cli/parameters.h"
#include "engine/base/error.h"
#include "engine/base/shared.h"
#include "engine/formats/document_file.h"
#include "engine/pipeline/run.h"
#include "ui/text/summary.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static const SxDataset *read_table(SxCliJob *job, SxRequest *request, GError **error) {
  sx_autoshared const SxImport *import = sx_read_table(request, request->operands[0], error);
  for (gsize i = 0; import && i < import->n_columns; i++)
    if (import->columns[i].role == SX_COLUMN_LABEL)
      job->label_column = g_strdup(import->columns[i].name);
  return import ? sx_shared_ref(import->data) : NULL;
}

static const SxDataset *cut_to_plane(SxRequest *request, const SxDataset *data, GError **error) {
  if (data->n_features < 2) {
    g_set_error_literal(error, SX_ERROR, SX_ERROR_DATA,
                        _("A picture needs two features, and there is only one"));
    return NULL;
  }
  sx_request_warn(request,
                  _("Learning and drawing only “%s” and “%s”, the first two of %zu features. "
                    "Choose others with --columns."),
                  data->feature_names[0], data->feature_names[1], data->n_features);
  return sx_dataset_select_features(data, (const gsize[]){0, 1}, 2);
}

/* `saved` may be NULL. Sets `is_as_saved` where its scaling and view still fit the data. */
static const SxDataset *gather_data(SxCliJob *job, SxRequest *request, const SxScene *saved,
                                    gboolean in_plane, gboolean *is_as_saved, GError **error) {
  *is_as_saved = saved && !request->columns && !request->label;
  sx_autoshared const SxDataset *data =
      *is_as_saved ? sx_shared_ref(saved->data) : read_table(job, request, error);
  if (data && request->test) {
    sx_autoshared const SxImport *joined = sx_read_test_rows(request, data, error);
    sx_shared_set(&data, joined ? joined->data : NULL);
  }
  if (data && in_plane && data->n_features != 2) {
    sx_shared_take(&data, cut_to_plane(request, data, error));
    *is_as_saved = FALSE;
  }
  return g_steal_pointer(&data);
}

gboolean sx_job_prepare(SxCliJob *job, SxRequest *request, gboolean in_plane, GError **error) {
  g_autoptr(GFile) file = g_file_new_for_path(request->operands[0]);
  sx_autoshared const SxDocument *document = NULL;
  if (sx_file_is_document(file) && !(document = sx_read_document(request->operands[0], error)))
    return FALSE;
  const SxScene *saved = document ? sx_document_scene(document) : NULL;
  SxParams params = saved ? saved->runs[0]->params : (SxParams){0};
  if (!sx_apply_parameters(request, &params, error))
    return FALSE;
  gboolean is_as_saved = FALSE;
  sx_autoshared const SxDataset *data =
      gather_data(job, request, saved, in_plane, &is_as_saved, error);
  if (!data || !sx_apply_positive(request, data, &params, error))
    return FALSE;

  SxScene *scene = sx_scene_new(data, &params, saved && saved->drawn);
  if (saved)
    scene->view.show = saved->view.show;
  if (saved && is_as_saved && !request->test)
    scene->view.bounds = saved->view.bounds;
  if (saved && is_as_saved && !sx_request_gives(request, &sx_scale_param))
    sx_shared_take(&scene->runs[0],
                   sx_settings_new(&scene->runs[0]->params, saved->runs[0]->scaling));
  job->scene = scene;
  job->pool = sx_pool_new(0);
  return TRUE;
}

void sx_job_clear(SxCliJob *job) {
  sx_shared_unref(job->scene);
  g_free(job->label_column);
  g_clear_pointer(&job->pool, sx_pool_free);
}

gboolean sx_check_has_model(const SxResult *result, GError **error) {
  const SxDataset *data = result->data;
  if (result->outcome == SX_OUTCOME_ONE_CLASS) {
    gsize row = (const guint8 *)memchr(data->is_test, FALSE, data->n_rows) - data->is_test;
    g_set_error(error, SX_ERROR, SX_ERROR_DATA,
                _("All training points are of one class, “%s”. Add points of another class"),
                data->class_names[data->labels[row]]);
  } else if (!result->model) {
    g_autofree char *obstacle = sx_text_obstacle(result);
    g_set_error_literal(error, SX_ERROR, SX_ERROR_DATA, obstacle);
  }
  return result->model != NULL;
}

const SxResult *sx_job_train(const SxCliJob *job, GError **error) {
  g_autoptr(SxProgress) progress = sx_progress_new(_("Training"));
  g_autoptr(SxRun) run =
      sx_run_new(job->scene->data, job->scene->runs[0], SX_RUN_FASTEST, NULL, job->pool);
  sx_run_finish(run, NULL, NULL);
  sx_autoshared const SxResult *result = sx_run_result(run);
  return sx_check_has_model(result, error) ? g_steal_pointer(&result) : NULL;
}

SxExit sx_judge_result(SxRequest *request, const SxResult *result) {
  g_auto(GStrv) notices = sx_text_notices(result);
  for (char **notice = notices; *notice; notice++)
    sx_request_warn(request, "%s", *notice);
  /* A run stopped at a step that was asked for has not failed to converge. */
  SxStatus status = result->snapshot->status;
  return status == SX_STATUS_CONVERGED || status == SX_STATUS_RUNNING ? SX_EXIT_DONE
                                                                      : SX_EXIT_NOT_CONVERGED;
}
