#include "ui/render/export.h"

#include "engine/base/error.h"
#include "engine/base/shared.h"
#include "engine/pipeline/timeline.h"
#include "ui/render/album.h"
#include "ui/render/label.h"
#include "ui/text/number.h"
#include "ui/text/summary.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MOST_GIF_FRAMES 100
#define MOST_PDF_PAGES 60
#define SLICE_MICROSECONDS 5000
#define SENTENCE_SIZE 14
#define SENTENCE_HEIGHT 46

/* What stays the same from one picture to the next. */
typedef struct {
  const SxExport *export;
  SxPool *pool;
  SxTask *task;
} Job;

SxExport sx_export_defaults(const SxView *view, int width, int height) {
  double magnify = MAX(1, MIN(width / 900.0, height / 640.0));
  return (SxExport){
      .view = sx_params_get_choice(&(SxParams){0}, &sx_view_param),
      .bounds = view->bounds,
      .style = {.width = width, .height = height, .magnify = magnify, .show = view->show},
  };
}

gboolean sx_export_format_for_name(const char *file_name, SxExportFormat *format, GError **error) {
  static const char *const endings[] = {[SX_EXPORT_PNG] = ".png",
                                        [SX_EXPORT_SVG] = ".svg",
                                        [SX_EXPORT_PDF] = ".pdf",
                                        [SX_EXPORT_GIF] = ".gif"};
  g_autofree char *lower = g_ascii_strdown(file_name, -1);
  for (guint i = 0; i < G_N_ELEMENTS(endings); i++)
    if (g_str_has_suffix(lower, endings[i])) {
      *format = i;
      return TRUE;
    }
  g_autofree char *shown = g_filename_display_basename(file_name);
  g_set_error(error, SX_ERROR, SX_ERROR_UNSUPPORTED, _("“%s” must end in .png, .svg, .pdf or .gif"),
              shown);
  return FALSE;
}

static int scale_of(const SxExport *export) {
  return MAX(export->scale, 1);
}

static gboolean check_size(const SxExport *export, GError **error) {
  const SxPlotStyle *style = &export->style;
  if (MIN(style->width, style->height) >= SX_EXPORT_MIN_SIDE &&
      MAX(style->width, style->height) <= SX_EXPORT_MAX_SIDE / scale_of(export))
    return TRUE;
  g_set_error(error, SX_ERROR, SX_ERROR_LIMIT,
              _("Each side of a picture must be between %d and %d pixels long"), SX_EXPORT_MIN_SIDE,
              SX_EXPORT_MAX_SIDE / scale_of(export));
  return FALSE;
}

static void draw_sentence(cairo_t *cr, const SxPlotStyle *style, const char *sentence, double top) {
  const SxTheme *theme = sx_theme_get(style->theme);
  double unit = sx_plot_unit(style);
  sx_colour_use(cr, theme->paper);
  cairo_rectangle(cr, 0, top, style->width, style->height - top);
  cairo_fill(cr);
  SxLabel label = {sentence, style->font, SENTENCE_SIZE * unit, .width = style->width - 24 * unit,
                   .lines = 2};
  sx_label_draw(cr, &label, theme->ink, style->width / 2.0, top + 2 * unit, 0.5, 0);
}

/* Draws on an image or on a vector surface's current page. `sentence` may be NULL. */
static gboolean draw_page(const Job *job, cairo_surface_t *surface, const SxResult *result,
                          const char *sentence, GError **error) {
  const SxExport *export = job->export;
  SxPlotStyle style = export->style;
  style.interactive = FALSE;
  if (sentence)
    style.height -= (int)MIN(SENTENCE_HEIGHT * sx_plot_unit(&style), style.height / 4.0);
  sx_autoshared gconstpointer computed =
      export->view->compute(result, export->bounds, &style, job->pool, job->task, error);
  if (!computed)
    return FALSE;

  g_autoptr(cairo_t) cr = cairo_create(surface);
  if (cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_IMAGE)
    export->view->paint(surface, computed, &style, job->pool);
  else
    export->view->draw(cr, computed, &style);
  if (sentence)
    draw_sentence(cr, &export->style, sentence, style.height);
  return TRUE;
}

static SxAlbum *album_for(const SxExport *export, SxExportFormat format) {
  return sx_album_new(format, export->style.width, export->style.height, scale_of(export));
}

static SxAlbum *draw_still(const Job *job, const SxResult *result, SxExportFormat format,
                           GError **error) {
  if (!check_size(job->export, error) || !sx_task_report(job->task, 0, error))
    return NULL;
  g_autoptr(SxAlbum) album = album_for(job->export, format);
  g_autofree char *sentence = sx_text_step(result);
  if (!draw_page(job, sx_album_surface(album), result, sentence, error) ||
      !sx_task_report(job->task, 0.5, error))
    return NULL;
  return g_steal_pointer(&album);
}

cairo_surface_t *sx_export_image(const SxExport *export, const SxResult *result, SxPool *pool,
                                 SxTask *task, GError **error) {
  g_autoptr(SxAlbum) album = draw_still(&(Job){export, pool, task}, result, SX_EXPORT_PNG, error);
  if (!album)
    return NULL;
  cairo_surface_flush(sx_album_surface(album));
  return cairo_surface_reference(sx_album_surface(album));
}

GBytes *sx_export_still(const SxExport *export, const SxResult *result, SxExportFormat format,
                        SxPool *pool, SxTask *task, GError **error) {
  g_autoptr(SxAlbum) album = draw_still(&(Job){export, pool, task}, result, format, error);
  if (!album)
    return NULL;
  sx_album_end_page(album, 0);
  return sx_album_finish(album, error);
}

/* Learning changes the picture most at first, so the steps shown grow by a constant factor, or by
 * one while that is more. */
static guint64 next_step(guint64 step, guint64 last, guint pages_left) {
  if (pages_left <= 1)
    return last;
  double factor = pow((double)last / MAX(step, 1), 1.0 / pages_left);
  return CLAMP((guint64)(step * factor), step + 1, last);
}

static const SxResult *seek(SxTimeline *timeline, guint64 step, SxTask *task, double progress,
                            GError **error) {
  const SxResult *result = NULL;
  while (!result && sx_task_report(task, progress, error))
    result = sx_timeline_seek(timeline, step, g_get_monotonic_time() + SLICE_MICROSECONDS);
  return result;
}

static char *sentence_for(const SxResult *result, guint64 step) {
  char *sentence = result->outcome == SX_OUTCOME_MODEL ? sx_text_step(result) : g_strdup("");
  if (sentence)
    return sentence;
  g_autofree char *count = sx_text_count(step);
  return g_strdup_printf(_("Step %s"), count);
}

static gboolean draw_steps(const Job *job, SxTimeline *timeline, SxAlbum *album, guint most_pages,
                           GError **error) {
  sx_autoshared const SxCourse *course = sx_timeline_course(timeline);
  guint64 last = course->n_steps;
  guint n_pages = MIN(last + 1, most_pages);
  /* Slow enough to read when there are few steps, and about twenty seconds when there are many. */
  double seconds = CLAMP(20.0 / n_pages, 0.2, 1.2);
  guint64 step = 0;
  for (guint page = 1;; step = next_step(step, last, n_pages - page++)) {
    sx_autoshared const SxResult *result =
        seek(timeline, step, job->task, (page - 1.0) / n_pages, error);
    if (!result)
      return FALSE;
    g_autofree char *sentence = sentence_for(result, step);
    if (!draw_page(job, sx_album_surface(album), result, sentence, error))
      return FALSE;
    sx_album_end_page(album, step == last ? 4 : seconds);
    if (step == last)
      return TRUE;
  }
}

GBytes *sx_export_run(const SxExport *export, const SxScene *scene, SxExportFormat format,
                      SxPool *pool, SxTask *task, GError **error) {
  if (format != SX_EXPORT_GIF && format != SX_EXPORT_PDF) {
    g_set_error_literal(error, SX_ERROR, SX_ERROR_UNSUPPORTED,
                        _("A training run can be exported only as GIF or PDF"));
    return NULL;
  }
  if (!check_size(export, error))
    return NULL;
  g_autoptr(SxTimeline) timeline = sx_timeline_new(scene->data, scene->runs[0], pool);
  while (!sx_timeline_explore(timeline, sx_budget_time(SLICE_MICROSECONDS)))
    if (!sx_task_report(task, 0, error))
      return NULL;

  g_autoptr(SxAlbum) album = album_for(export, format);
  guint most_pages = format == SX_EXPORT_GIF ? MOST_GIF_FRAMES : MOST_PDF_PAGES;
  if (!draw_steps(&(Job){export, pool, task}, timeline, album, most_pages, error))
    return NULL;
  return sx_album_finish(album, error);
}
