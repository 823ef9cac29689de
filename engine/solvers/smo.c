/* Pair updates on the whole problem: every step is a state worth watching. */
#include "engine/solvers/pairs.h"
#include "engine/solvers/solver.h"

#include <glib/gi18n-lib.h>
#include <math.h>

typedef struct {
  SxSolver solver;
  SxColumnCache *cache;
  double mass;
} Smo;

static void tell(const SxSolver *solver, SxPairStep step, SxEvent *event) {
  *event = (SxEvent){SX_EVENT_PAIR, 2, {step.i, step.j}};
  sx_numbers_set(&event->numbers, "violation", step.violation);
  sx_numbers_set(&event->numbers, "step", step.step);
  sx_numbers_set(&event->numbers, "clipped", step.clipped);
  sx_numbers_set(&event->numbers, "alpha_i", fabs(solver->coefficients[step.i]));
  sx_numbers_set(&event->numbers, "alpha_j", fabs(solver->coefficients[step.j]));
}

static void step(SxSolver *solver, SxBudget budget, SxEvent *event) {
  Smo *self = (Smo *)solver;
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
    if (pairs.violation <= MAX(dual->tolerance, rounding))
      solver->outcome = rounding > dual->tolerance ? SX_SOLVER_ROUNDING : SX_SOLVER_OPTIMAL;
    else if (solver->steps >= dual->max_steps)
      solver->outcome = SX_SOLVER_STEP_LIMIT;
    if (solver->outcome != SX_SOLVER_RUNNING || taken == budget.steps ||
        (taken > 0 && sx_budget_is_late(budget)))
      break;
    SxPairStep pair = sx_pairs_step(&pairs);
    self->mass += pair.mass_change;
    solver->noise += sx_dual_rounding(dual, 2 * pair.step);
    solver->steps++;
    if (event)
      tell(solver, pair, event);
  }
  if (solver->outcome != SX_SOLVER_RUNNING)
    g_clear_pointer(&self->cache, sx_column_cache_free);
}

static void unshare(SxSolver *copy) {
  ((Smo *)copy)->cache = NULL;
}

static void clear(SxSolver *solver) {
  g_clear_pointer(&((Smo *)solver)->cache, sx_column_cache_free);
}

const SxSolverType sx_smo_solver = {
    .about = {"smo", N_("SMO"), N_("Improves the most promising pair of multipliers at each step")},
    .size = sizeof(Smo),
    .step = step,
    .unshare = unshare,
    .clear = clear,
};
