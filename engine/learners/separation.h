/* Decides whether any surface of a kernel's family separates two classes. A timeout proves nothing,
 * so this looks for the nearest points of the classes' convex hulls in feature space:
 *
 *   minimise δ² = ΣΣ λ_i·λ_j·y_i·y_j·K_ij, with λ ≥ 0 summing to 1 in each class.
 *
 * Either the direction between them separates the classes, or one point lies in both hulls, where
 * a separator would have to be positive and negative at once. */
#pragma once

#include "engine/model/problem.h"
#include "engine/solvers/solver.h"

typedef enum {
  SX_SEPARATION_PENDING,
  SX_SEPARATION_PROVED,
  SX_SEPARATION_IMPOSSIBLE,
  SX_SEPARATION_UNKNOWN, /* rounding hides the answer, or the kernel has no feature space */
} SxVerdict;

typedef struct {
  SxVerdict verdict;
  SxSolver *solver; /* of the hulls, while pending */
} SxSeparation;

SxSeparation sx_separation_begin(const SxProblem *problem, const SxKernel *kernel);

/* Works until there is a verdict, or the deadline has passed. */
void sx_separation_advance(SxSeparation *separation, gint64 deadline);

/* For a bytewise copy. */
void sx_separation_unshare(SxSeparation *copy);
void sx_separation_clear(SxSeparation *separation);
