/* What the choice of solver means for a machine: whether it will do, how it starts, and what there
 * is to show of its way of working. */
#pragma once

#include "engine/model/snapshot.h"
#include "engine/solvers/solver.h"

/* Why `solver` cannot serve the learner and kernel of `params`, translated; or NULL. */
const char *sx_svm_objection(const SxParams *params, const SxSolverType *solver);

/* Not where the solver's answer would depend on its start. */
gboolean sx_svm_may_start_warm(const SxParams *params);

/* Whether a solver that counts its work has just been chosen, or given another size of set. */
gboolean sx_svm_method_is_new(const SxParams *params, const SxParams *before);

/* Adds the solver's counts, working set, discarded points and notice to a snapshot. */
void sx_svm_describe_method(SxSnapshot *snapshot, const SxSolver *solver);
