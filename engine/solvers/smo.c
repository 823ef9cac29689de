/* SMO with the second-order choice of Fan, Chen and Lin (2005). */
#include "engine/base/shared.h"
#include "engine/solvers/pairwise.h"

#include <glib/gi18n-lib.h>

/* What sx_pairs_step() is about to maximise over j, for whoever watches. */
static const double *score_candidates(const SxPairs *pairs) {
  const SxDual *dual = pairs->dual;
  const double *diagonal = dual->gram->diagonal;
  gsize i = sx_dual_loops()->locate(&pairs->states[0], TRUE, pairs->top);
  const double *column = sx_column_cache_get(pairs->cache, i);
  double *scores = sx_shared_array(double, dual->count);
  for (gsize j = 0; j < dual->count; j++) {
    double lead = pairs->top - pairs->residuals[j];
    if (lead > 0 && pairs->coefficients[j] > dual->lower[j])
      scores[j] =
          lead * lead / MAX(diagonal[i] + diagonal[j] - 2 * column[j], SX_SMALLEST_CURVATURE);
  }
  return scores;
}

static SxPairStep update_best(SxSolver *solver, SxPairs *pairs, double precision, SxEvent *event) {
  /* With two groups, as in the ν machine, the solver's units are not those on screen. */
  sx_shared_take(&solver->candidates,
                 event && solver->dual->n_groups == 1 ? score_candidates(pairs) : NULL);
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
