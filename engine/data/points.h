/* Coordinates as a learner sees them: one aligned array per feature. Shared and immutable. */
#pragma once

#include <glib.h>

/* Each feature is padded with zeros to a multiple of this, so vector loops need no tail. */
#define SX_POINTS_PADDING 16

typedef struct {
  gsize count;
  gsize dimensions;
  gsize stride;   /* `count`, rounded up */
  double *values; /* values[feature * stride + point] */
} SxPoints;

/* All zero, for the caller to fill. */
SxPoints *sx_points_new(gsize count, gsize dimensions);
SxPoints *sx_points_select(const SxPoints *points, const guint32 *indices, gsize count);

static inline double *sx_points_feature(const SxPoints *points, gsize feature) {
  return points->values + feature * points->stride;
}
