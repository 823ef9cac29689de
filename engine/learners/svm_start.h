/* Carries a support vector machine's multipliers from one problem to the next. */
#pragma once

#include "engine/model/snapshot.h"
#include "engine/solvers/solver.h"

/* A memo for the snapshot of a machine with this C. */
gconstpointer sx_svm_remember(const SxSolver *solver, const SxDualFigures *figures, double cost);

/* Puts a finished solver's multipliers that only rounding keeps off a bound onto it. Otherwise such
 * a point would count as a free support vector, and decide b. */
void sx_svm_sweep_dust(SxSolver *solver);

/* For a chain of solves: a dual to change, and a start for it from where `solver` stands. Its
 * linear terms and limits may have changed, and its bounds and sums by one common factor. */
SxDual *sx_svm_copy_dual(const SxDual *dual);
SxStart sx_svm_carry_on(const SxSolver *solver, const SxDual *next);

/* A start for `dual`, a machine of `problem`, from whatever `warm` holds of use. `memo` is the one
 * in `warm` if sx_svm_remember() made it, and otherwise NULL. After a small edit the start comes
 * with its residuals. */
SxStart sx_svm_recall(const SxProblem *problem, const SxDual *dual, double cost,
                      const SxSnapshot *warm, gconstpointer memo);
