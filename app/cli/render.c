#include "app/cli/files.h"
#include "app/cli/job.h"
#include "engine/base/error.h"
#include "engine/base/shared.h"
#include "engine/formats/output.h"
#include "engine/pipeline/timeline.h"
#include "ui/render/export.h"

#include <glib/gi18n-lib.h>

#define DEFAULT_SIZE "1200x900"
#define DEFAULT_ANIMATION_SIZE "800x600"

typedef struct {
  SxExportFormat format;
  guint64 width, height, step;
  double view;
} Picture;

static gboolean read_size(const char *text, Picture *picture, GError **error) {
  g_auto(GStrv) sides = g_strsplit_set(text, "xX", -1);
  if (g_strv_length(sides) == 2 &&
      g_ascii_string_to_unsigned(sides[0], 10, SX_EXPORT_MIN_SIDE, SX_EXPORT_MAX_SIDE,
                                 &picture->width, NULL) &&
      g_ascii_string_to_unsigned(sides[1], 10, SX_EXPORT_MIN_SIDE, SX_EXPORT_MAX_SIDE,
                                 &picture->height, NULL))
    return TRUE;
  g_set_error(error, SX_ERROR, SX_ERROR_PARAMETER,
              _("--size must be like %s, with sides from %d to %d, not “%s”"), DEFAULT_SIZE,
              SX_EXPORT_MIN_SIDE, SX_EXPORT_MAX_SIDE, text);
  return FALSE;
}

static gboolean read_picture(const SxRequest *request, Picture *picture, GError **error) {
  if (!request->output) {
    g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                        _("Name the picture with -o, such as -o boundary.png"));
    return FALSE;
  }
  if (request->step &&
      !g_ascii_string_to_unsigned(request->step, 10, 0, G_MAXINT64, &picture->step, NULL)) {
    g_set_error(error, SX_ERROR, SX_ERROR_PARAMETER,
                _("--step must be a whole number from 0, not “%s”"), request->step);
    return FALSE;
  }
  picture->view = sx_view_param.fallback;
  if (!sx_export_format_for_name(request->output, &picture->format, error) ||
      (request->view && !sx_param_parse(&sx_view_param, request->view, &picture->view, error)))
    return FALSE;
  const char *usual = picture->format == SX_EXPORT_GIF ? DEFAULT_ANIMATION_SIZE : DEFAULT_SIZE;
  return read_size(request->size ? request->size : usual, picture, error);
}

static const SxResult *seek(SxRequest *request, const SxCliJob *job, guint64 step, GError **error) {
  SxProgress *progress = sx_progress_new(_("Training"));
  g_autoptr(SxTimeline) timeline =
      sx_timeline_new(job->scene->data, job->scene->runs[0], job->pool);
  sx_autoshared const SxResult *result = sx_timeline_seek(timeline, step, SX_NO_DEADLINE);
  sx_progress_free(progress);
  if (!sx_check_has_model(result, error))
    return NULL;
  if (result->snapshot->steps < step)
    sx_request_warn(request, _("The run ends at step %llu, which is drawn."),
                    (unsigned long long)result->snapshot->steps);
  return g_steal_pointer(&result);
}

static GBytes *draw(const SxRequest *request, const SxCliJob *job, const Picture *picture,
                    const SxResult *result, GError **error) {
  SxExport export =
      sx_export_defaults(&job->scene->view, (int)picture->width, (int)picture->height);
  export.view = (const SxViewType *)sx_view_param.choices[(guint)picture->view];
  g_autoptr(SxProgress) progress = sx_progress_new(_("Drawing"));
  SxTask *task = sx_progress_task(progress);
  if (picture->format == SX_EXPORT_GIF && !request->step)
    return sx_export_run(&export, job->scene, picture->format, job->pool, task, error);
  return sx_export_still(&export, result, picture->format, job->pool, task, error);
}

static SxExit render(SxRequest *request, GError **error) {
  Picture picture = {0};
  g_auto(SxCliJob) job = {0};
  if (!read_picture(request, &picture, error) ||
      !sx_check_output(request, request->output, error) ||
      !sx_job_prepare(&job, request, TRUE, error))
    return SX_EXIT_BAD_INPUT;
  sx_autoshared const SxResult *result =
      request->step ? seek(request, &job, picture.step, error) : sx_job_train(&job, error);
  g_autoptr(GBytes) bytes = result ? draw(request, &job, &picture, result, error) : NULL;
  g_autoptr(GFile) file = g_file_new_for_path(request->output);
  if (!bytes || !sx_write_file(file, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error))
    return SX_EXIT_BAD_INPUT;
  return sx_judge_result(request, result);
}

const SxCommand sx_render_command = {
    .name = "render",
    .operands = "DATA -o OUT",
    .n_operands = 1,
    .summary = N_("Learn from two features and draw the result"),
    .options = SX_TAKES_READING | SX_TAKES_LEARNING | SX_TAKES_PICTURE,
    .run = render,
};
