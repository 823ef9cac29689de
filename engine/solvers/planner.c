/* The factors here come from timing the benchmark's cases. They change the speed, never the
 * optimum, and none is critical within a factor of two. */
#include "engine/solvers/planner.h"

#include "engine/solvers/basis.h"
#include "engine/solvers/coarse.h"

#include <math.h>

#define LARGEST_SET 16384

/* Without a coarse start, small sets win: most of the work is then in kernel sums, which reuse each
 * coordinate many times and run on all cores. */
#define FIRST_WIDE_SET 384

/* Up to here, choosing a set costs more than it saves. */
#define TINY_PROBLEM 256

/* Up to here a set of all points is solved to the end, with no pause to drop idle ones. */
#define SMALL_PROBLEM 1000

/* With so many free points the last digits are dear, and the gap is in proportion to the violation
 * rather than a matter of luck. */
#define MANY_FREE 100

/* After a small edit, Newton steps finish in a handful unless the basis is large. */
#define WARM_SLOW_STEPS 1000

#define MOST_IDLE_ROUNDS 4

SxPlanner sx_planner_new(const SxDual *dual, gboolean starts_near) {
  gboolean is_wide = dual->gram->points->dimensions > SX_MAX_COARSE_DIMENSIONS;
  return (SxPlanner){dual, is_wide ? FIRST_WIDE_SET : LARGEST_SET,
                     .slow_steps = starts_near ? WARM_SLOW_STEPS : 0, .best_objective = -INFINITY,
                     .least_violation = INFINITY};
}

/* A violation of a quarter of the gap's tolerance is sure to meet that too. The bound on rounding
 * is pessimistic, so where it is large enough to show in a picture it pays to go below it. */
static double final_tolerance(const SxDual *dual, const SxDualFigures *figures) {
  double for_gap = dual->gap_tolerance * (figures->n_free < MANY_FREE ? 0.25 : 400);
  double rounding = sx_dual_rounding(dual, figures->mass);
  return MAX(MIN(dual->tolerance, for_gap), CLAMP(0.01, rounding / 64, rounding));
}

gboolean sx_planner_is_satisfied(const SxPlanner *planner, const double *coefficients,
                                 const double *residuals, const SxDualFigures *figures) {
  const SxDual *dual = planner->dual;
  if (planner->n_idle_rounds >= MOST_IDLE_ROUNDS ||
      figures->violation <= final_tolerance(dual, figures))
    return TRUE;
  return figures->violation <= dual->tolerance &&
         sx_dual_shortfall(dual, coefficients, residuals, figures->biases, 0).gap <=
             dual->gap_tolerance * fabs(figures->objective);
}

/* Room for the free points and the violators, and for enough neighbours to make way for them. */
static gsize choose_size(const SxPlanner *planner, const double *coefficients, const double *guide,
                         const SxDualFigures *figures, gboolean is_guess) {
  const SxDual *dual = planner->dual;
  gsize count = dual->count;
  if (count <= TINY_PROBLEM)
    return count;
  double n_violators = sx_dual_shortfall(dual, coefficients, guide, figures->biases,
                                         final_tolerance(dual, figures) / 2)
                           .n_violators;
  double n_free = figures->n_free, least = MIN(3 * n_free, 1.15 * n_free + 300);
  double size = least + 2 * sqrt(count) + 1.5 * n_violators;
  if (is_guess)
    size += 3 * sqrt(n_free * figures->n_bounded);
  double most = planner->size_limit;
  if (n_free < SX_MAX_BASIS)
    most = MIN(most, SX_MAX_BASIS_ENTRIES / (1.25 * n_free + 1));
  if (count <= MIN(most, 1.5 * size))
    return count;
  return MIN(count,
             (gsize)MIN(size + SX_POINTS_PADDING, most) / SX_POINTS_PADDING * SX_POINTS_PADDING);
}

SxRoundPlan sx_planner_plan(const SxPlanner *planner, const double *coefficients,
                            const double *guide, const SxDualFigures *figures, gboolean is_guess) {
  const SxDual *dual = planner->dual;
  double tolerance = 0.8 * final_tolerance(dual, figures);
  SxRoundPlan plan = {choose_size(planner, coefficients, guide, figures, is_guess),
                      guide,
                      *figures,
                      tolerance,
                      tolerance,
                      .slow_steps = planner->slow_steps};
  /* There is no use in polishing what the points outside will upset. */
  double rough = (plan.size == planner->size_limit ? 0.2 : 0.03) * MIN(1, figures->violation);
  if ((plan.size < dual->count || dual->count > SMALL_PROBLEM) && rough > 3 * tolerance)
    plan.tolerance = rough;
  plan.max_steps = MIN(dual->max_steps - planner->steps, 1000 + 30 * plan.size);
  return plan;
}

void sx_planner_review(SxPlanner *planner, SxRoundTally tally) {
  planner->steps += tally.steps;
  planner->last_round_steps = tally.steps;
  planner->slow_steps = tally.slow_steps;
}

/* Small sets fail where few of their points can move, or where the free points do not fit in one
 * and do not settle either. */
static gboolean needs_room(const SxPlanner *planner, const SxDualFigures *figures) {
  if (planner->last_round_steps < planner->size_limit / 8 && figures->violation > 2)
    return TRUE;
  return figures->n_free > 0.6 * planner->size_limit &&
         (figures->violation > 4 || planner->steps > 5 * (figures->n_free + figures->n_bounded));
}

void sx_planner_observe(SxPlanner *planner, const SxDualFigures *figures) {
  /* Exact arithmetic would gain in every round, so rounds that do not are down to rounding. */
  gboolean is_better =
      figures->objective > planner->best_objective || figures->violation < planner->least_violation;
  planner->n_idle_rounds = is_better ? 0 : planner->n_idle_rounds + 1;
  planner->best_objective = MAX(planner->best_objective, figures->objective);
  planner->least_violation = MIN(planner->least_violation, figures->violation);
  if (needs_room(planner, figures))
    planner->size_limit = MIN(2 * planner->size_limit, LARGEST_SET);
}
