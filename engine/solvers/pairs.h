/* The step of sequential minimal optimisation, with the second-order choice of Fan, Chen and Lin
 * (2005): i is the point that most wants to rise, and j the one that gains most by falling. */
#pragma once

#include "engine/kernels/column_cache.h"
#include "engine/solvers/dual_loops.h"

typedef struct {
  const SxDual *dual;
  double *coefficients, *residuals;
  SxColumnCache *cache;
  SxGroupState states[SX_MAX_GROUPS];
  guint group; /* the one with the largest violation */
  double top, bottom, violation;
} SxPairs;

typedef struct {
  gsize i, j;
  double violation, step;
  gboolean clipped;
  double curvature;
  double before[2];   /* c_i and c_j */
  double mass_change; /* of Σ|c| */
  int free_change;    /* of the number of free points */
} SxPairStep;

/* Borrows all its arguments, and works on the arrays in place. */
SxPairs sx_pairs_begin(const SxDual *dual, double *coefficients, double *residuals,
                       SxColumnCache *cache);

/* The violation must be above zero. */
SxPairStep sx_pairs_step(SxPairs *pairs);

/* Updates a pair of the caller's choice, from one group: i can rise, j can fall, and v_i > v_j. */
SxPairStep sx_pairs_update(SxPairs *pairs, gsize i, gsize j);
