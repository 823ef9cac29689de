/* Between places on the canvas and points of the data. */
#pragma once

#include "engine/data/generator.h"
#include "engine/model/viewport.h"

typedef struct {
  double column, line;
} SxPixel;

SxPixel sx_place_of_row(const SxViewport *viewport, const SxDataset *data, gsize row);

/* The round step to which a feature is placed: as fine as a pixel can tell, or with `snap` one
 * that divides the grid's. */
double sx_place_step(const SxViewport *viewport, gsize feature, gboolean snap);
SxPlanePoint sx_place_point(const SxViewport *viewport, SxPixel pixel, gboolean snap);

gboolean sx_place_is_inside(const SxViewport *viewport, SxPixel pixel);

/* The nearest row within `reach` pixels, or SX_NO_ROW. */
gsize sx_place_find_row(const SxViewport *viewport, const SxDataset *data, SxPixel pixel,
                        double reach);

/* What is in view after zooming in by `factor` about a pixel, or shifting the picture. */
SxBounds sx_place_zoom(const SxViewport *viewport, double factor, SxPixel fixed);
SxBounds sx_place_pan(const SxViewport *viewport, double columns, double lines);
