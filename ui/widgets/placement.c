#include "ui/widgets/placement.h"

#include <math.h>

/* In pixels. */
#define LONGEST_SNAP 64
#define LONGEST_ROUNDING 1.5

SxPixel sx_place_of_row(const SxViewport *viewport, const SxDataset *data, gsize row) {
  return (SxPixel){sx_viewport_to_column(viewport, sx_dataset_feature(data, 0)[row]),
                   sx_viewport_to_line(viewport, sx_dataset_feature(data, 1)[row])};
}

/* Dividing by a whole number gives 0.3, where multiplying by 0.1 gives 0.30000000000000004. */
static double round_to(double value, double step) {
  double multiple = round(value / step);
  double rounded = step < 1 ? multiple / round(1 / step) : multiple * step;
  return CLAMP(rounded, -SX_MAX_MAGNITUDE, SX_MAX_MAGNITUDE) + 0.0;
}

static double units_per_pixel(const SxViewport *viewport, gsize feature) {
  const SxBounds *bounds = &viewport->bounds;
  return feature == 0 ? (bounds->x_max - bounds->x_min) / viewport->width
                      : (bounds->y_max - bounds->y_min) / viewport->height;
}

static double power_of_ten_below(double value) {
  return pow(10, floor(log10(value)));
}

double sx_place_step(const SxViewport *viewport, gsize feature, gboolean snap) {
  double longest = units_per_pixel(viewport, feature) * (snap ? LONGEST_SNAP : LONGEST_ROUNDING);
  double power = power_of_ten_below(longest);
  /* Never twice a power of ten, which would miss grid lines at five times it. */
  return snap && 5 * power <= longest ? 5 * power : power;
}

SxPlanePoint sx_place_point(const SxViewport *viewport, SxPixel pixel, gboolean snap) {
  return (SxPlanePoint){
      round_to(sx_viewport_to_x(viewport, pixel.column), sx_place_step(viewport, 0, snap)),
      round_to(sx_viewport_to_y(viewport, pixel.line), sx_place_step(viewport, 1, snap))};
}

gboolean sx_place_is_inside(const SxViewport *viewport, SxPixel pixel) {
  return pixel.column >= viewport->left && pixel.column <= viewport->left + viewport->width &&
         pixel.line >= viewport->top && pixel.line <= viewport->top + viewport->height;
}

gsize sx_place_find_row(const SxViewport *viewport, const SxDataset *data, SxPixel pixel,
                        double reach) {
  const SxBounds *bounds = &viewport->bounds;
  const double *xs = sx_dataset_feature(data, 0), *ys = sx_dataset_feature(data, 1);
  double x = sx_viewport_to_x(viewport, pixel.column), y = sx_viewport_to_y(viewport, pixel.line);
  double x_scale = viewport->width / (bounds->x_max - bounds->x_min);
  double y_scale = viewport->height / (bounds->y_max - bounds->y_min);
  gsize nearest = SX_NO_ROW;
  double least = reach * reach;
  for (gsize row = 0; row < data->n_rows; row++) {
    double across = (xs[row] - x) * x_scale, down = (ys[row] - y) * y_scale;
    if (across * across + down * down <= least) {
      least = across * across + down * down;
      nearest = row;
    }
  }
  return nearest;
}

SxBounds sx_place_zoom(const SxViewport *viewport, double factor, SxPixel fixed) {
  const SxBounds *old = &viewport->bounds;
  double x = sx_viewport_to_x(viewport, fixed.column), y = sx_viewport_to_y(viewport, fixed.line);
  return (SxBounds){x + (old->x_min - x) / factor, x + (old->x_max - x) / factor,
                    y + (old->y_min - y) / factor, y + (old->y_max - y) / factor};
}

SxBounds sx_place_pan(const SxViewport *viewport, double columns, double lines) {
  const SxBounds *old = &viewport->bounds;
  double dx = -columns / viewport->width * (old->x_max - old->x_min);
  double dy = lines / viewport->height * (old->y_max - old->y_min);
  return (SxBounds){old->x_min + dx, old->x_max + dx, old->y_min + dy, old->y_max + dy};
}
