#include "engine/data/bounds.h"

#include <math.h>

#define EMPTY_REACH 5
#define AIR 0.09
/* Of a span to its distance from the origin: still some doubles to each pixel. */
#define FINEST 1e-11
#define SMALLEST_SPAN 1e-150

static gboolean is_usable(double low, double high) {
  double reach = MAX(fabs(low), fabs(high));
  return reach < 1e4 * SX_MAX_MAGNITUDE && high - low > MAX(FINEST * reach, SMALLEST_SPAN);
}

gboolean sx_bounds_are_usable(SxBounds bounds) {
  return is_usable(bounds.x_min, bounds.x_max) && is_usable(bounds.y_min, bounds.y_max);
}

static void find_range(const SxDataset *data, gsize feature, double *low, double *high) {
  const double *values = sx_dataset_feature(data, MIN(feature, data->n_features - 1));
  *low = *high = values[0];
  for (gsize row = 1; row < data->n_rows; row++) {
    *low = MIN(*low, values[row]);
    *high = MAX(*high, values[row]);
  }
}

/* An axis with no extent of its own takes a little of the other's, or failing that a unit. */
static void add_air(double *low, double *high, double other_span) {
  double air = AIR * (*high - *low);
  if (!is_usable(*low, *high))
    air = MAX(other_span > SMALLEST_SPAN ? AIR * other_span : 1, 1e3 * FINEST * fabs(*low));
  *low -= air;
  *high += air;
}

SxBounds sx_bounds_around(const SxDataset *data) {
  SxBounds bounds = {-EMPTY_REACH, EMPTY_REACH, -EMPTY_REACH, EMPTY_REACH};
  if (data->n_rows == 0)
    return bounds;
  find_range(data, 0, &bounds.x_min, &bounds.x_max);
  find_range(data, 1, &bounds.y_min, &bounds.y_max);
  double width = bounds.x_max - bounds.x_min, height = bounds.y_max - bounds.y_min;
  /* A handful of points is a worked example, whose margins and w need room too. */
  for (guint round = 0; round < (data->n_rows < 10 ? 3U : 1U); round++) {
    add_air(&bounds.x_min, &bounds.x_max, height);
    add_air(&bounds.y_min, &bounds.y_max, width);
  }
  return bounds;
}
