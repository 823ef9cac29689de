/* The canvas as a picture: Cairo and Pango only, on any thread, for screen and export alike. */
#pragma once

#include "engine/base/pool.h"
#include "engine/document/document.h"
#include "engine/pipeline/frame.h"

#include <cairo.h>

typedef enum {
  SX_THEME_DARK = 1 << 0,
  SX_THEME_HIGH_CONTRAST = 1 << 1,
} SxThemeFlags;

/* What the scene would have learned without one point. Borrowed. */
typedef struct {
  const SxFrame *frame;    /* NULL for none */
  const SxDataset *source; /* the data with the point still in them */
  guint32 id;
} SxGhost;

/* How to draw, beside what. A plain value; zeroed members other than the size are fine. */
typedef struct {
  int width, height; /* in logical pixels */
  double magnify;    /* of type, marks and lines; 0 means 1 */
  SxThemeFlags theme;
  char font[64]; /* a family; empty for the default sans */
  SxShow show;
  gboolean interactive;    /* on screen, where an empty canvas says what to do */
  const guint32 *selected; /* ascending ids, borrowed */
  gsize n_selected;
  guint32 lifted; /* the id of a point left out because it is drawn under the pointer, or 0 */
  SxGhost ghost;
} SxPlotStyle;

static inline double sx_plot_unit(const SxPlotStyle *style) {
  return style->magnify > 0 ? style->magnify : 1;
}

/* The plot area, inside the axes. Its rectangle depends on the style alone, never on the data or
 * the model, so that nothing shifts under the pointer. */
SxViewport sx_plot_viewport(const SxPlotStyle *style, SxBounds wanted, const SxScaling *scaling);

/* With true curves, for any Cairo target. */
void sx_plot_draw(cairo_t *cr, const SxFrame *frame, const SxPlotStyle *style);

/* The same picture, fast, into an RGB24 or ARGB32 image of the style's size times the surface's
 * device scale. Every pixel is overwritten. `pool` may be NULL. */
void sx_plot_paint(cairo_surface_t *image, const SxFrame *frame, const SxPlotStyle *style,
                   SxPool *pool);

/* One row's mark, with its rings, centred on a pixel position. */
void sx_plot_draw_point(cairo_t *cr, const SxFrame *frame, const SxPlotStyle *style, gsize row,
                        double column, double line);

/* A class's bare mark, for buttons and lists. */
void sx_plot_draw_class(cairo_t *cr, SxThemeFlags theme, guint label, double column, double line,
                        double radius);
