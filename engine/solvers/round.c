#include "engine/solvers/round.h"

#include "engine/base/shared.h"
#include "engine/solvers/newton.h"
#include "engine/solvers/pairs.h"
#include "engine/solvers/working_set.h"

#include <math.h>

struct SxRound {
  SxRoundPlan plan;
  guint32 *indices;
  const SxDual *dual;
  double *coefficients, *residuals;
  guint64 steps, slow_steps;
  gsize n_free;
  gboolean has_all_free;
  SxPairs pairs; /* without a cache once Newton has taken over */
  SxNewton *newton;
};

static void switch_to_newton(SxRound *round) {
  g_clear_pointer(&round->pairs.cache, sx_column_cache_free);
  round->newton = sx_newton_new(round->dual, round->coefficients, round->residuals,
                                round->plan.final_tolerance);
}

static gboolean newton_pays(const SxRound *round, double violation) {
  double n_free = round->n_free;
  double price = n_free * (1 + n_free * n_free / round->dual->count * 0.12);
  if (violation > 1)
    price = MIN(price, n_free * MAX(4, n_free / 25));
  return round->slow_steps > 10 + price && round->has_all_free && round->n_free < SX_MAX_BASIS &&
         !round->dual->gram->kernel.indefinite;
}

SxRound *sx_round_new(const SxDual *dual, const double *coefficients, const double *residuals,
                      const SxRoundPlan *plan) {
  SxRound *round = g_new(SxRound, 1);
  *round = (SxRound){*plan, g_new(guint32, plan->size)};
  gsize count = plan->size;
  if (count < dual->count)
    count = sx_working_set_choose(dual, coefficients, plan->guide, &plan->figures, count,
                                  round->indices);
  else
    for (gsize i = 0; i < count; i++)
      round->indices[i] = i;
  round->dual =
      count < dual->count ? sx_dual_select(dual, round->indices, count) : sx_shared_ref(dual);
  round->coefficients = sx_shared_array(double, 2 * round->dual->stride);
  round->residuals = round->coefficients + round->dual->stride;
  for (gsize i = 0; i < count; i++) {
    round->coefficients[i] = coefficients[round->indices[i]];
    round->residuals[i] = residuals[round->indices[i]];
    round->n_free += sx_dual_is_free(round->dual, i, round->coefficients[i]);
  }
  round->has_all_free = round->n_free == plan->figures.n_free;
  round->slow_steps = round->has_all_free ? plan->slow_steps : 0;
  if (newton_pays(round, plan->figures.violation))
    switch_to_newton(round);
  else
    round->pairs = sx_pairs_begin(
        round->dual, round->coefficients, round->residuals,
        sx_column_cache_new(round->dual->gram, (gsize)(3 * round->n_free + 400), dual->pool));
  return round;
}

void sx_round_free(SxRound *round) {
  g_clear_pointer(&round->pairs.cache, sx_column_cache_free);
  g_clear_pointer(&round->newton, sx_newton_free);
  sx_shared_unref(round->coefficients);
  sx_shared_unref(round->dual);
  g_free(round->indices);
  g_free(round);
}

gboolean sx_round_advance(SxRound *round, guint64 steps, SxBudget budget) {
  do {
    if (round->steps == round->plan.max_steps)
      return TRUE;
    SxNewtonState state = round->newton ? sx_newton_prepare(round->newton)
                          : round->pairs.violation > round->plan.tolerance ? SX_NEWTON_READY
                                                                           : SX_NEWTON_OPTIMAL;
    if (state == SX_NEWTON_BUSY)
      continue;
    if (state != SX_NEWTON_READY)
      return TRUE;
    if (round->steps == steps)
      return FALSE;
    round->steps++;
    if (round->newton) {
      sx_newton_step(round->newton);
      round->slow_steps += (guint64)1;
      continue;
    }
    SxPairStep step = sx_pairs_step(&round->pairs);
    round->n_free += step.free_change;
    round->slow_steps += !step.clipped;
    if (!step.clipped && newton_pays(round, round->pairs.violation))
      switch_to_newton(round);
  } while (!sx_budget_is_late(budget));
  return FALSE;
}

guint64 sx_round_steps(const SxRound *round) {
  return round->steps;
}

guint64 sx_round_slow_steps(const SxRound *round) {
  return round->slow_steps;
}

/* Where two points reach their bounds together, rounding leaves one free by a hair. It would be
 * shown as a support vector and, if it were the only free one, would set the bias. */
static void snap_to_bounds(SxRound *round) {
  const SxDual *dual = round->dual;
  double *c = round->coefficients, largest = 0;
  gsize n_free = 0;
  for (gsize i = 0; i < dual->count; i++) {
    largest = MAX(largest, fabs(c[i]));
    n_free += sx_dual_is_free(dual, i, c[i]);
  }
  double hair = 1e-12 * largest;
  if (n_free > 1)
    hair = MIN(hair, round->plan.final_tolerance / 8 / dual->gram->largest);
  for (gsize i = 0; i < dual->count; i++)
    c[i] = c[i] - dual->lower[i] <= hair   ? dual->lower[i]
           : dual->upper[i] - c[i] <= hair ? dual->upper[i]
                                           : c[i];
}

void sx_round_finish(SxRound *round, double *coefficients) {
  snap_to_bounds(round);
  for (gsize i = 0; i < round->dual->count; i++)
    coefficients[round->indices[i]] = round->coefficients[i];
}
