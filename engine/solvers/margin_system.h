/* The linear system that puts a set of points on the margins of the squared-slack machine:
 *
 *   (K + I/C)·c + b = t  and  Σ c_i = 0,  over the members.
 *
 * Members come and go in time proportional to the square of their number. A copy keeps only the
 * list of those changes, and makes its factor again from it, bit for bit. */
#pragma once

#include "engine/solvers/dual.h"
#include "engine/solvers/factor.h"

typedef struct {
  const SxDual *dual; /* borrowed */
  GArray *changes;    /* a point that joins, or −1 − the row that leaves */
  guint n_applied;
  SxFactor factor;
  GArray *members; /* the point in each of the factor's rows */
} SxMarginSystem;

void sx_margin_system_init(SxMarginSystem *system, const SxDual *dual);
void sx_margin_system_unshare(SxMarginSystem *copy);
void sx_margin_system_clear(SxMarginSystem *system);

/* These take effect in sx_margin_system_catch_up(), which returns TRUE once all have. */
void sx_margin_system_add(SxMarginSystem *system, gsize point);
void sx_margin_system_remove(SxMarginSystem *system, gsize row);
gboolean sx_margin_system_catch_up(SxMarginSystem *system, SxBudget budget);

/* Returns c by row, valid until the next call of any of these. */
const double *sx_margin_system_solve(SxMarginSystem *system);

/* 1/C_i, which is zero for a hard margin. */
static inline double sx_margin_system_ridge(const SxDual *dual, gsize point) {
  return 1 / (dual->upper[point] - dual->lower[point]);
}
