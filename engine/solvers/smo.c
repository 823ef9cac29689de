/* Sequential minimal optimisation with the second-order choice of Fan, Chen and Lin (2005). */
#include "engine/base/shared.h"
#include "engine/solvers/solver.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define SMALLEST_CURVATURE 1e-12

static double curvature(const SxDual *dual, const double *column, gsize i, gsize j) {
  return MAX(dual->gram->diagonal[i] + dual->gram->diagonal[j] - 2 * column[j], SMALLEST_CURVATURE);
}

static void choose_pair(const SxSolver *solver, double *column, gsize *first, gsize *second) {
  const SxDual *dual = solver->dual;
  const double *c = solver->coefficients, *v = solver->residuals;
  double worst = 0;
  for (guint group = 0; group < dual->n_groups; group++) {
    double top = -INFINITY, bottom = INFINITY;
    gsize highest = 0;
    for (gsize k = 0; k < dual->count; k++) {
      if (dual->groups[k] == group && c[k] < dual->upper[k] && v[k] > top)
        top = v[highest = k];
      if (dual->groups[k] == group && c[k] > dual->lower[k])
        bottom = MIN(bottom, v[k]);
    }
    if (top - bottom > worst) {
      worst = top - bottom;
      *first = highest;
    }
  }
  gsize i = *first;
  sx_gram_column(dual->gram, i, column);
  double best = -1;
  for (gsize k = 0; k < dual->count; k++) {
    double gain = (v[i] - v[k]) * (v[i] - v[k]) / curvature(dual, column, i, k);
    if (dual->groups[k] == dual->groups[i] && c[k] > dual->lower[k] && v[k] < v[i] && gain > best) {
      best = gain;
      *second = k;
    }
  }
}

static void update_pair(SxSolver *solver, double *columns, SxEvent *event) {
  const SxDual *dual = solver->dual;
  double *c = solver->coefficients, *v = solver->residuals;
  gsize i = 0, j = 0;
  choose_pair(solver, columns, &i, &j);
  sx_gram_column(dual->gram, j, columns + dual->stride);
  double violation = v[i] - v[j], wanted = violation / curvature(dual, columns, i, j);
  double rise = dual->upper[i] - c[i], fall = c[j] - dual->lower[j];
  double step = MIN(wanted, MIN(rise, fall));
  c[i] = step == rise ? dual->upper[i] : c[i] + step;
  c[j] = step == fall ? dual->lower[j] : c[j] - step;
  for (gsize k = 0; k < dual->count; k++)
    v[k] -= step * (columns[k] - columns[dual->stride + k]);
  solver->steps++;
  if (event) {
    *event = (SxEvent){SX_EVENT_PAIR, 2, {i, j}};
    sx_numbers_set(&event->numbers, "violation", violation);
    sx_numbers_set(&event->numbers, "step", step);
    sx_numbers_set(&event->numbers, "clipped", step < wanted);
    sx_numbers_set(&event->numbers, "alpha_i", fabs(c[i]));
    sx_numbers_set(&event->numbers, "alpha_j", fabs(c[j]));
  }
}

static void step(SxSolver *solver, SxBudget budget, SxEvent *event) {
  const SxDual *dual = solver->dual;
  sx_autoshared double *columns = sx_shared_array(double, 2 * dual->stride);
  for (guint64 taken = 0;; taken++) {
    SxDualFigures figures = sx_dual_measure(dual, solver->coefficients, solver->residuals);
    if (figures.violation <= dual->tolerance)
      solver->outcome = SX_SOLVER_OPTIMAL;
    else if (figures.violation <= figures.rounding)
      solver->outcome = SX_SOLVER_ROUNDING;
    else if (solver->steps >= dual->max_steps)
      solver->outcome = SX_SOLVER_STEP_LIMIT;
    if (solver->outcome != SX_SOLVER_RUNNING || taken == budget.steps ||
        (taken > 0 && sx_budget_is_late(budget)))
      return;
    update_pair(solver, columns, event);
  }
}

static void keep_nothing(SxSolver *solver) {
}

const SxSolverType sx_smo_solver = {
    .about = {"smo", N_("SMO"), N_("Improves the most promising pair of multipliers at each step")},
    .size = sizeof(SxSolver),
    .step = step,
    .unshare = keep_nothing,
    .clear = keep_nothing,
};

const SxSolverType sx_auto_solver = {
    .about = {"auto", N_("Automatic"), N_("The quickest exact method for the problem"),
              .replayed_as = &sx_smo_solver.about},
    .size = sizeof(SxSolver),
    .step = step,
    .unshare = keep_nothing,
    .clear = keep_nothing,
};
