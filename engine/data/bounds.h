/* A rectangle in the user's units, over the first two features. */
#pragma once

#include "engine/data/dataset.h"

typedef struct {
  double x_min, x_max, y_min, y_max;
} SxBounds;

/* All points with some air around them; −5…5 when there are none. Never of zero size. */
SxBounds sx_bounds_around(const SxDataset *data);

/* Finite, and wide enough for pixels to be told apart. */
gboolean sx_bounds_are_usable(SxBounds bounds);
