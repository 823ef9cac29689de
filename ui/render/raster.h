/* Direct access to an opaque image, for the work that Cairo does too slowly for a drag. */
#pragma once

#include "engine/base/pool.h"
#include "ui/render/glyph.h"

typedef struct {
  guint32 *pixels;
  gsize stride;                 /* in pixels */
  double scale;                 /* pixels for each logical one */
  int left, top, right, bottom; /* nothing outside is touched */
} SxRaster;

/* Flushes `image`, and keeps to the viewport's rectangle. Mark the image dirty afterwards. */
SxRaster sx_raster_open(cairo_surface_t *image, const SxViewport *viewport);

typedef void (*SxBandPainter)(const SxRaster *band, gpointer data);

/* Cuts the raster into bands, `per_thread` for each of the pool's threads, and paints them. */
void sx_raster_for_bands(const SxRaster *raster, SxPool *pool, guint per_thread,
                         SxBandPainter paint, gpointer data);

static inline guint32 *sx_raster_line(const SxRaster *raster, int line) {
  return raster->pixels + (gsize)line * raster->stride;
}

typedef struct {
  SxColour colour;
  double width;
  double dash, gap; /* between the centres of the round ends; zero for a solid line */
} SxPen;

void sx_raster_stroke(const SxRaster *raster, const SxCurves *curves, const SxPen *pen,
                      SxPool *pool);

typedef struct {
  float x, y;
  guint32 glyph; /* an index */
} SxStamp;

/* Later stamps cover earlier ones. Places are kept to a quarter of a pixel. */
void sx_raster_stamp(const SxRaster *raster, const SxGlyph *glyphs, guint n_glyphs,
                     const SxStamp *stamps, gsize count, SxPool *pool);

/* The frame's field or regions as soft colour, over every pixel. */
void sx_raster_shade(const SxRaster *raster, const SxFrame *frame, const SxTheme *theme,
                     SxPool *pool);
