#include "engine/solvers/pairs.h"

#include <math.h>

static void choose_group(SxPairs *pairs, SxExtremes first) {
  for (guint group = 0; group < pairs->dual->n_groups; group++) {
    SxExtremes extremes =
        group == 0 ? first : sx_dual_loops()->find_extremes(&pairs->states[group]);
    if (group == 0 || extremes.top - extremes.bottom > pairs->violation) {
      pairs->group = group;
      pairs->top = extremes.top;
      pairs->bottom = extremes.bottom;
      pairs->violation = extremes.top - extremes.bottom;
    }
  }
}

SxPairs sx_pairs_begin(const SxDual *dual, double *coefficients, double *residuals,
                       SxColumnCache *cache) {
  SxPairs pairs = {dual, coefficients, residuals, cache};
  for (guint group = 0; group < SX_MAX_GROUPS; group++)
    pairs.states[group] = (SxGroupState){dual, group, coefficients, residuals};
  choose_group(&pairs, sx_dual_loops()->find_extremes(&pairs.states[0]));
  return pairs;
}

static void move(SxPairs *pairs, gsize point, double change, double bound, SxPairStep *step) {
  double before = pairs->coefficients[point], after = before + change;
  /* Rounding must not leave a point free by a hair. */
  if (fabs(bound - after) <= 16 * DBL_EPSILON * (fabs(before) + fabs(change)))
    after = bound;
  pairs->coefficients[point] = after;
  step->mass_change += fabs(after) - fabs(before);
  step->free_change += (after != bound) - sx_dual_is_free(pairs->dual, point, before);
}

static inline SxPairStep update(SxPairs *pairs, gsize i, gsize j, const double *rising) {
  const SxDual *dual = pairs->dual;
  const double *c = pairs->coefficients, *diagonal = dual->gram->diagonal;
  const double *falling = sx_column_cache_get(pairs->cache, j);
  double curvature = MAX(diagonal[i] + diagonal[j] - 2 * rising[j], SX_SMALLEST_CURVATURE);
  double violation = pairs->residuals[i] - pairs->residuals[j], wanted = violation / curvature;
  double room = MIN(dual->upper[i] - c[i], c[j] - dual->lower[j]);
  SxPairStep step = {i, j, violation, MIN(wanted, room), room < wanted, curvature, {c[i], c[j]}};
  move(pairs, i, step.step, dual->upper[i], &step);
  move(pairs, j, -step.step, dual->lower[j], &step);
  choose_group(pairs, sx_dual_loops()->update_extremes(&pairs->states[0], pairs->residuals,
                                                       step.step, rising, falling));
  return step;
}

SxPairStep sx_pairs_update(SxPairs *pairs, gsize i, gsize j) {
  return update(pairs, i, j, sx_column_cache_get(pairs->cache, i));
}

SxPairStep sx_pairs_step(SxPairs *pairs) {
  const SxDualLoops *loops = sx_dual_loops();
  gsize i = loops->locate(&pairs->states[pairs->group], TRUE, pairs->top);
  const double *rising = sx_column_cache_get(pairs->cache, i);
  return update(pairs, i, loops->find_partner(&pairs->states[pairs->group], i, rising), rising);
}
