/* The problem that every solver solves:
 *
 *   maximise    D = Σ p_i·a_i − ½ ΣΣ a_i·a_j·y_i·y_j·K_ij
 *   subject to  0 ≤ a_i ≤ C_i, and Σ y_i·a_i keeps its starting value in each group.
 *
 * All points form one group, or each sign forms its own. Solvers work with the coefficients
 * c_i = y_i·a_i and the residuals v = t − K·c, where t_i = y_i·p_i. Raising c_i gains v_i, so the
 * optimum is reached when no point that can rise has a larger v than one of its group that can
 * fall. The level that parts them is the group's bias. */
#pragma once

#include "engine/kernels/gram.h"

#define SX_MAX_GROUPS 2

/* Shared, and immutable once a solver has it. Arrays are as long as the points' stride. */
typedef struct {
  const SxGram *gram;
  gsize count, stride;
  guint n_groups;
  guint8 *groups;
  double *targets;
  double *lower, *upper;
  double tolerance; /* of the violation */
  guint64 max_steps;
  SxPool *pool; /* borrowed; may be NULL */
} SxDual;

/* For the caller to complete: each point, the tolerance and the step limit. */
SxDual *sx_dual_new(const SxGram *gram, guint n_groups, SxPool *pool);

/* Sets y_i, p_i and C_i, which may be infinite. */
static inline void sx_dual_set_point(SxDual *dual, gsize point, double sign, double linear,
                                     double bound) {
  dual->groups[point] = dual->n_groups > 1 && sign > 0;
  dual->targets[point] = sign * linear;
  dual->lower[point] = sign > 0 ? 0 : -bound;
  dual->upper[point] = sign > 0 ? bound : 0;
}

static inline gboolean sx_dual_is_free(const SxDual *dual, gsize point, double coefficient) {
  return coefficient > dual->lower[point] && coefficient < dual->upper[point];
}

typedef struct {
  double objective;
  double norm_squared;          /* ‖w‖² = c·K·c */
  double violation;             /* the largest of the groups' */
  double rounding;              /* residuals cannot be told apart below this */
  double biases[SX_MAX_GROUPS]; /* the mean v of free points, or else the middle of the range */
} SxDualFigures;

SxDualFigures sx_dual_measure(const SxDual *dual, const double *coefficients,
                              const double *residuals);
