/* SMO with the two thresholds of Keerthi, Shevade, Bhattacharyya and Murthy (2001): the largest v
 * that can rise, and the smallest that can fall. Each step updates the pair that sets them. */
#include "engine/solvers/pairwise.h"

#include <glib/gi18n-lib.h>

static SxPairStep update_extremes(SxSolver *solver, SxPairs *pairs, double precision,
                                  SxEvent *event) {
  const SxDualLoops *loops = sx_dual_loops();
  const SxGroupState *state = &pairs->states[pairs->group];
  if (event) {
    sx_numbers_set(&event->numbers, "threshold_up", pairs->top);
    sx_numbers_set(&event->numbers, "threshold_low", pairs->bottom);
  }
  return sx_pairs_update(pairs, loops->locate(state, TRUE, pairs->top),
                         loops->locate(state, FALSE, pairs->bottom));
}

static void step(SxSolver *solver, SxBudget budget, SxEvent *event) {
  sx_pairwise_step(solver, update_extremes, budget, event);
}

const SxSolverType sx_keerthi_solver = {
    .about = {"keerthi", N_("Keerthi’s SMO"),
              N_("Improves the pair that holds the two thresholds on b apart")},
    .abilities = SX_SOLVES_ANY,
    .size = sizeof(SxPairwise),
    .step = step,
    .unshare = sx_pairwise_unshare,
    .clear = sx_pairwise_clear,
};
