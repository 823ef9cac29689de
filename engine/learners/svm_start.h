/* Carries a support vector machine's multipliers from one problem to the next. */
#pragma once

#include "engine/model/snapshot.h"
#include "engine/solvers/solver.h"

/* A memo for the snapshot of a machine with this C. */
gconstpointer sx_svm_remember(const SxSolver *solver, const SxDualFigures *figures, double cost);

/* A start for `dual`, a machine of `problem`, from whatever `warm` holds of use. `memo` is the one
 * in `warm` if sx_svm_remember() made it, and otherwise NULL. After a small edit the start comes
 * with its residuals. */
SxStart sx_svm_recall(const SxProblem *problem, const SxDual *dual, double cost,
                      const SxSnapshot *warm, gconstpointer memo);
