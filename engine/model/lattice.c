#include "engine/model/lattice.h"

#include <math.h>

static guint count_nodes(double length, double step, guint block) {
  return (guint)ceil(MAX(length / step, 3) / block) * block + 1;
}

SxLattice sx_lattice_cover(const SxViewport *viewport, const SxScaling *scaling, double step,
                           guint block) {
  const SxBounds *bounds = &viewport->bounds;
  double x_factor = sx_scaling_factor(scaling, 0), y_factor = sx_scaling_factor(scaling, 1);
  return (SxLattice){
      .columns = count_nodes(viewport->width, step, block),
      .lines = count_nodes(viewport->height, step, block),
      .left = viewport->left,
      .top = viewport->top,
      .step = step,
      .x = (bounds->x_min - sx_scaling_offset(scaling, 0)) * x_factor,
      .y = (bounds->y_max - sx_scaling_offset(scaling, 1)) * y_factor,
      .dx = (bounds->x_max - bounds->x_min) * x_factor / viewport->width * step,
      .dy = (bounds->y_min - bounds->y_max) * y_factor / viewport->height * step,
  };
}
