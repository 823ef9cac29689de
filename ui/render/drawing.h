/* What a layer draws on and from. The same calls make vector paths or, given an image, pixels. */
#pragma once

#include "ui/render/label.h"
#include "ui/render/layout.h"
#include "ui/render/marks.h"
#include "ui/render/raster.h"

#define SX_MOST_ROLES 6

/* What the layers have put in view so far, for the legend to explain. */
typedef struct {
  guint64 classes; /* a bit for each */
  SxTraits traits;
  gboolean boundary, margins, slack, normal, counts, sizes, opacities;
  guint n_overlays;
  const SxOverlay *overlays[SX_MOST_ROLES]; /* the first of each role */
} SxDrawn;

typedef struct {
  cairo_t *cr;
  cairo_surface_t *image; /* what `cr` draws on, where its pixels may be written; or NULL */
  SxPool *pool;
  const SxFrame *frame;
  const SxResult *result;
  const SxViewport *view;
  const SxPlotStyle *style;
  const SxTheme *theme;
  SxLayout layout;
  double unit;
  SxMarks marks;
  SxSpot *spots;
  gsize n_spots;
  SxDrawn drawn;
} SxDrawing;

/* Leaves the spots to the caller. */
void sx_drawing_init(SxDrawing *canvas, cairo_t *cr, const SxFrame *frame,
                     const SxPlotStyle *style);

static inline gboolean sx_drawing_shows(const SxDrawing *canvas, SxShow what) {
  return (canvas->style->show & what) != 0;
}

/* In the style's font, with `size` in units. */
static inline SxLabel sx_drawing_label(const SxDrawing *canvas, const char *text, double size) {
  return (SxLabel){text, canvas->style->font, size * canvas->unit};
}

/* The three below stay inside the plot area. */
void sx_drawing_shade(const SxDrawing *canvas);
void sx_drawing_stroke(const SxDrawing *canvas, const SxCurves *curves, const SxPen *pen);
void sx_drawing_stamp(const SxDrawing *canvas, const SxStamp *stamps, gsize count);

void sx_pen_use(cairo_t *cr, const SxPen *pen);
