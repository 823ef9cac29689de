#include "engine/solvers/pairwise.h"

#include <math.h>

static void tell_member(const SxSolver *solver, SxPairStep step, guint member, SxEvent *event) {
  static const struct {
    const char *alpha, *old, *bound, *wanted;
  } names[] = {{"alpha_i", "old_i", "bound_i", "wanted_i"},
               {"alpha_j", "old_j", "bound_j", "wanted_j"}};
  const SxDual *dual = solver->dual;
  gsize point = event->points[member] = member == 0 ? step.i : step.j;
  double before = step.before[member], wanted = step.violation / step.curvature;
  sx_numbers_set(&event->numbers, names[member].alpha, fabs(solver->coefficients[point]));
  sx_numbers_set(&event->numbers, names[member].old, fabs(before));
  sx_numbers_set(&event->numbers, names[member].bound, dual->upper[point] - dual->lower[point]);
  sx_numbers_set(&event->numbers, names[member].wanted,
                 sx_dual_sign(dual, point) * (before + (member == 0 ? wanted : -wanted)));
}

static void tell(const SxSolver *solver, SxPairStep step, SxEvent *event) {
  event->id = SX_EVENT_PAIR;
  event->n_points = 2;
  sx_numbers_set(&event->numbers, "violation", step.violation);
  sx_numbers_set(&event->numbers, "curvature", step.curvature);
  sx_numbers_set(&event->numbers, "step", step.step);
  sx_numbers_set(&event->numbers, "clipped", step.clipped);
  tell_member(solver, step, 0, event);
  tell_member(solver, step, 1, event);
}

void sx_pairwise_step(SxSolver *solver, SxPairRule rule, SxBudget budget, SxEvent *event) {
  SxPairwise *self = (SxPairwise *)solver;
  const SxDual *dual = solver->dual;
  if (!sx_solver_arrive(solver, budget))
    return;
  if (solver->steps == 0)
    self->mass = sx_dual_measure(dual, solver->coefficients, solver->residuals).mass;
  if (!self->cache)
    self->cache = sx_column_cache_new(dual->gram, dual->count, dual->pool);
  SxPairs pairs = sx_pairs_begin(dual, solver->coefficients, solver->residuals, self->cache);
  for (guint64 taken = 0;; taken++) {
    double rounding = sx_dual_rounding(dual, self->mass);
    if (sx_solver_judge(solver, pairs.violation, rounding) || taken == budget.steps ||
        (taken > 0 && sx_budget_is_late(budget)))
      break;
    if (event)
      *event = (SxEvent){0};
    SxPairStep pair = rule(solver, &pairs, MAX(dual->tolerance, rounding), event);
    self->mass += pair.mass_change;
    solver->noise += sx_dual_rounding(dual, 2 * pair.step);
    solver->evaluations += 2 * dual->count;
    solver->steps++;
    if (event)
      tell(solver, pair, event);
  }
  if (solver->outcome != SX_SOLVER_RUNNING)
    sx_pairwise_clear(solver);
}

void sx_pairwise_unshare(SxSolver *copy) {
  ((SxPairwise *)copy)->cache = NULL;
}

void sx_pairwise_clear(SxSolver *solver) {
  g_clear_pointer(&((SxPairwise *)solver)->cache, sx_column_cache_free);
}
