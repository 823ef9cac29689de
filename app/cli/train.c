#include "app/cli/files.h"
#include "app/cli/report.h"
#include "engine/base/error.h"
#include "engine/base/shared.h"
#include "engine/formats/export.h"
#include "engine/formats/output.h"
#include "engine/formats/trace.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static gboolean check_outputs(const SxRequest *request, GError **error) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  const char *named[] = {request->scores, request->model, request->libsvm_model, request->trace};
  for (gsize i = 0; i < G_N_ELEMENTS(named); i++)
    if (named[i])
      g_strv_builder_add(builder, named[i]);
  const char *const *suffixes = sx_export_find("libsvm-model")->companions;
  for (; request->libsvm_model && *suffixes; suffixes++) {
    g_autofree char *path = g_strconcat(request->libsvm_model, *suffixes, NULL);
    g_strv_builder_add(builder, path);
  }

  g_auto(GStrv) paths = g_strv_builder_end(builder);
  for (char **path = paths; *path; path++) {
    if (g_strv_contains((const char *const *)path + 1, *path)) {
      g_set_error(error, SX_ERROR, SX_ERROR_PARAMETER, _("“%s” is named for two outputs"), *path);
      return FALSE;
    }
    if (!sx_check_output(request, *path, error))
      return FALSE;
  }
  return TRUE;
}

/* Without the window's byte-order mark: these are for scripts, and equal what `predict` prints. */
static gboolean write_scores(const SxResult *result, const char *path, GError **error) {
  if (!path)
    return TRUE;
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autofree char *text = sx_export_scores(result->data, result->data->class_names,
                                           result->predicted, result->scores, error);
  return text && sx_write_file(file, text, strlen(text), error);
}

static gboolean write_export(const SxResult *result, const char *id, const char *path,
                             GError **error) {
  if (!path)
    return TRUE;
  const SxExporter *exporter = sx_export_find(id);
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(SxProgress) progress = sx_progress_new(_("Writing"));
  return exporter->applies(result, error) &&
         exporter->write(result, file, sx_progress_task(progress), error);
}

static gboolean write_trace(SxRequest *request, const SxCliJob *job, GError **error) {
  if (!request->trace)
    return TRUE;
  const SxSettings *settings = job->scene->runs[0];
  SxParams params = settings->params;
  const SxDescriptor *stand_in = sx_settings_bring_in_stand_in(&params);
  if (stand_in)
    sx_request_warn(request, _("The trace holds the steps of --solver %s, not those of this fit."),
                    stand_in->id);
  g_autoptr(GFile) file = g_file_new_for_path(request->trace);
  g_autoptr(SxProgress) progress = sx_progress_new(_("Tracing"));
  g_autoptr(SxRun) run = sx_run_new(job->scene->data, settings, SX_RUN_WATCHED, NULL, job->pool);
  return sx_trace_write(run, file, error);
}

static SxExit train(SxRequest *request, GError **error) {
  g_auto(SxCliJob) job = {0};
  if (!check_outputs(request, error) || !sx_job_prepare(&job, request, FALSE, error))
    return SX_EXIT_BAD_INPUT;
  sx_autoshared const SxResult *result = sx_job_train(&job, error);
  if (!result)
    return SX_EXIT_BAD_INPUT;
  SxExit status = sx_judge_result(request, result);
  if (!write_export(result, "model", request->model, error) ||
      !write_scores(result, request->scores, error) ||
      !write_export(result, "libsvm-model", request->libsvm_model, error) ||
      !write_trace(request, &job, error))
    return SX_EXIT_BAD_INPUT;

  if (request->json)
    sx_report_as_json(request, result);
  else
    sx_report_for_people(request, &job, result);
  return status;
}

const SxCommand sx_train_command = {
    .name = "train",
    .operands = "DATA",
    .n_operands = 1,
    .summary = N_("Learn from data and report how well it went"),
    .options = SX_TAKES_READING | SX_TAKES_LEARNING | SX_TAKES_OUTPUTS | SX_TAKES_JSON,
    .run = train,
};
