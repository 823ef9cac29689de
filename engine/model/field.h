/* The score of a two-class predictor over a viewport, with its contours. Shared and immutable. */
#pragma once

#include "engine/model/curves.h"
#include "engine/model/grid.h"
#include "engine/model/lattice.h"

typedef struct {
  SxLattice lattice;
  double *scores;
  double margin;        /* 0 where there is none */
  SxCurves *boundary;   /* f = 0 */
  SxCurves *margins[2]; /* f = −margin and +margin; NULL where there is none */
} SxField;

/* Returns NULL only when `task` is cancelled. `scaling`, `pool` and `task` may be NULL. */
const SxField *sx_field_compute(const SxPredictor *predictor, double margin,
                                const SxViewport *viewport, const SxScaling *scaling, SxPool *pool,
                                SxTask *task);
