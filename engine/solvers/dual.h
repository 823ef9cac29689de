/* The problem that every solver solves:
 *
 *   maximise    D = Σ p_i·a_i − ½ ΣΣ a_i·a_j·y_i·y_j·K_ij
 *   subject to  0 ≤ a_i ≤ C_i, and Σ y_i·a_i = s_g in each group g.
 *
 * All points form one group, or each sign forms its own. Solvers work with the coefficients
 * c_i = y_i·a_i and the residuals v = t − K·c, where t_i = y_i·p_i. Raising c_i gains v_i, so the
 * optimum is reached when no point that can rise has a larger v than one of its group that can
 * fall. The level that parts them is the group's bias. */
#pragma once

#include "engine/kernels/gram.h"

#include <float.h>

#define SX_MAX_GROUPS 2

/* Shared, and immutable once a solver has it. Arrays are as long as the points' stride. */
typedef struct {
  const SxGram *gram;
  gsize count, stride;
  guint n_groups;
  double *groups; /* 0 or 1, in the form that vector loops take */
  double *targets;
  double *lower, *upper;
  double sums[SX_MAX_GROUPS];
  double tolerance;     /* of the violation */
  double gap_tolerance; /* of the relative duality gap, for solvers that can afford one */
  guint64 max_steps;
  gsize set_size; /* for a solver with a `set_size` parameter */
  SxPool *pool;   /* borrowed; may be NULL */
} SxDual;

/* For the caller to complete: each point, any sums other than zero, the tolerances and the
 * step limit. */
SxDual *sx_dual_new(const SxGram *gram, guint n_groups, SxPool *pool);

/* Sets y_i, p_i and C_i, which may be infinite. */
static inline void sx_dual_set_point(SxDual *dual, gsize point, double sign, double linear,
                                     double bound) {
  dual->groups[point] = dual->n_groups > 1 && sign > 0;
  dual->targets[point] = sign * linear;
  dual->lower[point] = MIN(0, sign * bound);
  dual->upper[point] = MAX(0, sign * bound);
}

static inline double sx_dual_sign(const SxDual *dual, gsize point) {
  return dual->lower[point] < 0 ? -1 : 1;
}

static inline gboolean sx_dual_is_free(const SxDual *dual, gsize point, double coefficient) {
  return (coefficient > dual->lower[point]) & (coefficient < dual->upper[point]);
}

/* The problem on some of the points, without sums, tolerances or a step limit. */
SxDual *sx_dual_select(const SxDual *dual, const guint32 *indices, gsize count);

/* Changes few coefficients, free ones first, until each group has its sum. Returns whether it
 * changed any. */
gboolean sx_dual_restore_sums(const SxDual *dual, double *coefficients);

/* Residuals cannot be told apart below this, where Σ|c| is `mass`. */
static inline double sx_dual_rounding(const SxDual *dual, double mass) {
  return DBL_EPSILON * (mass * dual->gram->largest + 1);
}

/* Whether residuals with this bound on their accumulated error are worth computing afresh. */
static inline gboolean sx_dual_has_drifted(const SxDual *dual, double noise, double mass) {
  return noise > MAX(1e-7 * dual->tolerance, 4 * sx_dual_rounding(dual, mass));
}

typedef struct {
  double objective;
  double norm_squared;     /* ‖w‖² = c·K·c */
  double mass;             /* Σ|c| */
  double violation;        /* the most by which a point that can rise exceeds one that can fall */
  gsize n_free, n_bounded; /* the latter leaves out those at zero */
  double biases[SX_MAX_GROUPS]; /* the mean v of free points, or else the middle of the range */
  double top, bottom; /* the v of those two, in the first group; infinite where there is none */
  guint worst_group;  /* the one with that violation */
  gboolean is_pinned; /* its bias, by a free point */
} SxDualFigures;

SxDualFigures sx_dual_measure(const SxDual *dual, const double *coefficients,
                              const double *residuals);

/* How far a state is from the optimum, judged against biases. */
typedef struct {
  double gap;         /* primal − dual */
  double n_violators; /* points at a bound that want to leave it by more than the tolerance */
} SxShortfall;

SxShortfall sx_dual_shortfall(const SxDual *dual, const double *coefficients,
                              const double *residuals, const double biases[SX_MAX_GROUPS],
                              double tolerance);
