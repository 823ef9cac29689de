/* SMO with the second-order choice of Fan, Chen and Lin (2005). */
#include "engine/solvers/pairwise.h"

#include <glib/gi18n-lib.h>

static SxPairStep update_best(SxSolver *solver, SxPairs *pairs, double precision, SxEvent *event) {
  SxPairStep step = sx_pairs_step(pairs);
  if (event)
    sx_numbers_set(&event->numbers, "gain",
                   step.step * (step.violation - step.step * step.curvature / 2));
  return step;
}

static void step(SxSolver *solver, SxBudget budget, SxEvent *event) {
  sx_pairwise_step(solver, update_best, budget, event);
}

const SxSolverType sx_smo_solver = {
    .about = {"smo", N_("SMO"), N_("Improves the most promising pair of multipliers at each step")},
    .abilities = SX_SOLVES_ANY,
    .size = sizeof(SxPairwise),
    .step = step,
    .unshare = sx_pairwise_unshare,
    .clear = sx_pairwise_clear,
};
