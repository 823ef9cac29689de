/* Evenly spaced nodes that cover a viewport, line by line from its top left corner. */
#pragma once

#include "engine/model/viewport.h"

typedef struct {
  guint columns, lines;
  double left, top, step; /* in pixels */
  double x, y, dx, dy;    /* the same in the learner's space */
} SxLattice;

/* Has at least four nodes each way, and a multiple of `block` cells. */
SxLattice sx_lattice_cover(const SxViewport *viewport, const SxScaling *scaling, double step,
                           guint block);

static inline gsize sx_lattice_size(const SxLattice *lattice) {
  return (gsize)lattice->columns * lattice->lines;
}

/* Puts a place given in columns and lines among `points`. */
static inline void sx_lattice_place(const SxLattice *lattice, double column, double line,
                                    SxPoints *points, gsize point) {
  sx_points_feature(points, 0)[point] = lattice->x + column * lattice->dx;
  sx_points_feature(points, 1)[point] = lattice->y + line * lattice->dy;
}

/* The weights of four nodes in a row for the cubic through them, at `place` from 0 to 3. */
static inline void sx_cubic_weights(double place, double weights[4]) {
  double first = place * (place - 1), last = (place - 2) * (place - 3);
  weights[0] = (place - 1) * last * (-1.0 / 6);
  weights[1] = place * last * 0.5;
  weights[2] = first * (place - 3) * -0.5;
  weights[3] = first * (place - 2) * (1.0 / 6);
}
