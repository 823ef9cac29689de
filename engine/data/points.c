#include "engine/data/points.h"

#include "engine/base/shared.h"

static void clear_points(gpointer data) {
  sx_shared_unref(((SxPoints *)data)->values);
}

SxPoints *sx_points_new(gsize count, gsize dimensions) {
  SxPoints *points = sx_shared_new(sizeof *points, clear_points);
  points->count = count;
  points->dimensions = dimensions;
  points->stride = (count + SX_POINTS_PADDING - 1) / SX_POINTS_PADDING * SX_POINTS_PADDING;
  points->values = sx_shared_array(double, points->stride *dimensions);
  return points;
}

SxPoints *sx_points_select(const SxPoints *points, const guint32 *indices, gsize count) {
  SxPoints *selected = sx_points_new(count, points->dimensions);
  for (gsize feature = 0; feature < points->dimensions; feature++) {
    const double *from = sx_points_feature(points, feature);
    double *to = sx_points_feature(selected, feature);
    for (gsize i = 0; i < count; i++)
      to[i] = from[indices[i]];
  }
  return selected;
}
