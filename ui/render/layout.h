/* Where the plot area and the strips around it lie. It depends on the style alone. */
#pragma once

#include "ui/render/plot.h"

typedef struct {
  double unit; /* the magnification, a little less on a small canvas */
  cairo_rectangle_t plot, legend, caption;
} SxLayout;

SxLayout sx_layout_for(const SxPlotStyle *style);
