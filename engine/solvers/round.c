#include "engine/solvers/round.h"

#include "engine/base/shared.h"
#include "engine/solvers/basis.h"
#include "engine/solvers/newton.h"
#include "engine/solvers/pairs.h"
#include "engine/solvers/working_set.h"

struct SxRound {
  SxRoundPlan plan;
  guint32 *indices; /* NULL where the working set is the whole problem */
  const SxDual *dual;
  double *coefficients, *residuals;
  SxRoundTally tally;
  gsize n_free;
  gboolean has_all_free, is_settled;
  SxPairs pairs; /* without a cache once Newton has taken over */
  SxNewton *newton;
};

static void switch_to_newton(SxRound *round) {
  g_clear_pointer(&round->pairs.cache, sx_column_cache_free);
  round->newton = sx_newton_new(round->dual, round->coefficients, round->residuals,
                                round->plan.final_tolerance);
}

/* The slow steps that cost as much as Newton's would from here. Slow steps that are still far from
 * the optimum mean that C is large, and that pair updates would never end. */
static double price_newton(const SxRound *round, gboolean is_far) {
  double n_free = round->n_free;
  double each = 2 + n_free * n_free / round->dual->count * 0.15;
  if (is_far)
    each = MIN(each, MAX(4, n_free / 25));
  return 10 + n_free * each;
}

/* With an indefinite kernel another path may end in another optimum, so it is a last resort. */
static gboolean newton_pays(const SxRound *round, double violation) {
  double reluctance = round->dual->gram->kernel.indefinite ? 5.0 * round->dual->count : 0;
  return round->tally.slow_steps > price_newton(round, violation > 1) + reluctance &&
         round->has_all_free &&
         MIN(round->n_free + 1, round->dual->count) <= sx_basis_capacity(round->dual);
}

static void take_working_set(SxRound *round, const SxDual *dual, const double *coefficients,
                             const double *residuals) {
  const SxRoundPlan *plan = &round->plan;
  round->indices = g_new(guint32, plan->size);
  gsize count = sx_working_set_choose(dual, coefficients, plan->guide, &plan->figures, plan->size,
                                      round->indices);
  round->dual = sx_dual_select(dual, round->indices, count);
  round->coefficients = sx_shared_array(double, round->dual->stride);
  round->residuals = sx_shared_array(double, round->dual->stride);
  for (gsize i = 0; i < count; i++) {
    round->coefficients[i] = coefficients[round->indices[i]];
    round->residuals[i] = residuals[round->indices[i]];
    round->n_free += sx_dual_is_free(round->dual, i, round->coefficients[i]);
  }
}

SxRound *sx_round_new(const SxDual *dual, const double *coefficients, const double *residuals,
                      const SxRoundPlan *plan) {
  SxRound *round = g_new(SxRound, 1);
  *round = (SxRound){*plan};
  if (plan->size < dual->count) {
    take_working_set(round, dual, coefficients, residuals);
  } else {
    round->dual = sx_shared_ref(dual);
    round->coefficients = sx_shared_copy(coefficients, dual->stride * sizeof *coefficients);
    round->residuals = sx_shared_copy(residuals, dual->stride * sizeof *residuals);
    round->n_free = plan->figures.n_free;
  }
  round->has_all_free = round->n_free == plan->figures.n_free;
  round->tally.slow_steps = round->has_all_free ? plan->slow_steps : 0;
  if (newton_pays(round, plan->figures.violation))
    switch_to_newton(round);
  else
    round->pairs =
        sx_pairs_begin(round->dual, round->coefficients, round->residuals,
                       sx_column_cache_new(round->dual->gram, 3 * round->n_free + 400, dual->pool));
  return round;
}

void sx_round_free(SxRound *round) {
  g_clear_pointer(&round->pairs.cache, sx_column_cache_free);
  g_clear_pointer(&round->newton, sx_newton_free);
  sx_shared_unref(round->coefficients);
  sx_shared_unref(round->residuals);
  sx_shared_unref(round->dual);
  g_free(round->indices);
  g_free(round);
}

static SxNewtonState prepare(SxRound *round) {
  if (round->newton)
    return sx_newton_prepare(round->newton);
  return round->pairs.violation > round->plan.tolerance ? SX_NEWTON_READY : SX_NEWTON_OPTIMAL;
}

static void take_step(SxRound *round) {
  round->tally.steps++;
  if (round->newton) {
    round->n_free = sx_newton_step(round->newton);
    /* The basis may far outgrow the evidence that it was needed. */
    if (3 * ++round->tally.slow_steps < price_newton(round, TRUE))
      round->plan.max_steps = round->tally.steps;
    return;
  }
  SxPairStep step = sx_pairs_step(&round->pairs);
  round->n_free += step.free_change;
  round->tally.slow_steps += !step.clipped;
  if (!step.clipped && newton_pays(round, round->pairs.violation))
    switch_to_newton(round);
}

gboolean sx_round_advance(SxRound *round, guint64 steps, SxBudget budget) {
  do {
    if (round->tally.steps == round->plan.max_steps)
      return TRUE;
    SxNewtonState state = prepare(round);
    if (state == SX_NEWTON_BUSY)
      continue;
    round->is_settled = state != SX_NEWTON_READY;
    if (round->is_settled || round->tally.steps == steps)
      return round->is_settled;
    take_step(round);
  } while (!sx_budget_is_late(budget));
  return FALSE;
}

SxRoundTally sx_round_tally(const SxRound *round) {
  return round->tally;
}

/* Where two members reach their bounds together, rounding leaves one free by a hair. It would be
 * shown as a support vector and, if it were the only free one, would set the bias. */
static void snap_to_bounds(SxRound *round) {
  const SxDual *dual = round->dual;
  double *c = round->coefficients;
  SxDualFigures figures = sx_dual_measure(dual, c, round->residuals);
  double hair = 1e-12 * figures.mass / MAX(figures.n_free + figures.n_bounded, 1);
  if (figures.n_free > dual->n_groups)
    hair = MIN(hair, round->plan.final_tolerance / 8 / dual->gram->largest);
  for (gsize i = 0; i < dual->count; i++) {
    double room = MIN(c[i] - dual->lower[i], dual->upper[i] - c[i]);
    if (G_UNLIKELY((room > 0) & (room <= hair))) {
      c[i] = room == c[i] - dual->lower[i] ? dual->lower[i] : dual->upper[i];
      round->is_settled = FALSE;
    }
  }
}

double *sx_round_finish(SxRound *round, const SxDual *dual, const double *coefficients,
                        double **residuals) {
  if (round->newton)
    snap_to_bounds(round);
  double *reached = round->indices
                        ? sx_shared_copy(coefficients, dual->stride * sizeof *coefficients)
                        : g_steal_pointer(&round->coefficients);
  for (gsize i = 0; round->indices && i < round->dual->count; i++)
    reached[round->indices[i]] = round->coefficients[i];
  if (!sx_dual_restore_sums(dual, reached) && !round->indices && round->is_settled)
    *residuals = g_steal_pointer(&round->residuals);
  return reached;
}
