#include "engine/base/error.h"
#include "ui/render/view.h"

#include <glib/gi18n-lib.h>

static gconstpointer compute(const SxResult *result, SxBounds bounds, const SxPlotStyle *style,
                             SxPool *pool, SxTask *task, GError **error) {
  if (result->data->n_features != 2) {
    g_set_error(error, SX_ERROR, SX_ERROR_UNSUPPORTED,
                _("The canvas shows exactly two features, and these data have %zu"),
                result->data->n_features);
    return NULL;
  }
  SxViewport viewport = sx_plot_viewport(style, bounds, result->settings->scaling);
  const SxFrame *frame = sx_frame_compute(result, &viewport, pool, task);
  if (!frame)
    sx_task_report(task, 0, error);
  return frame;
}

static void draw(cairo_t *cr, gconstpointer frame, const SxPlotStyle *style) {
  sx_plot_draw(cr, frame, style);
}

static void paint(cairo_surface_t *image, gconstpointer frame, const SxPlotStyle *style,
                  SxPool *pool) {
  sx_plot_paint(image, frame, style, pool);
}

const SxViewType sx_canvas_view = {
    .about = {"canvas", N_("Canvas"), N_("The points, with the boundary and its margins")},
    .compute = compute,
    .draw = draw,
    .paint = paint,
};
