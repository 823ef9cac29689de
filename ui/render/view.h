/* The pictures that can be made of a result. A view is a cancellable, headless `compute` and a
 * pure `draw`, which together serve every format. */
#pragma once

#include "ui/render/plot.h"

typedef struct {
  SxDescriptor about;
  /* Returns a shared block for the two functions below, or NULL with an error. */
  gconstpointer (*compute)(const SxResult *result, SxBounds bounds, const SxPlotStyle *style,
                           SxPool *pool, SxTask *task, GError **error);
  /* As sx_plot_draw() and sx_plot_paint(). */
  void (*draw)(cairo_t *cr, gconstpointer computed, const SxPlotStyle *style);
  void (*paint)(cairo_surface_t *image, gconstpointer computed, const SxPlotStyle *style,
                SxPool *pool);
} SxViewType;

/* The registry. Its fallback is the canvas. */
extern const SxParamSpec sx_view_param;
