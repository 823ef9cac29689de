#include "engine/solvers/ridge_pairs.h"

#include "engine/base/shared.h"
#include "engine/solvers/dual_loops.h"
#include "engine/solvers/margin_system.h"

#include <math.h>

typedef struct {
  SxSolver *solver;
  double *ridges;
  double *rising, *falling; /* the columns of i and j */
  gsize i, j;
  double top, bottom;
} Pair;

static double residual(const Pair *pair, gsize point) {
  return pair->solver->residuals[point] - pair->ridges[point] * pair->solver->coefficients[point];
}

/* How far a coefficient can move in a direction before its multiplier is zero. */
static double room(const Pair *pair, gsize point, double direction) {
  return sx_dual_sign(pair->solver->dual, point) == direction
             ? INFINITY
             : fabs(pair->solver->coefficients[point]);
}

static double curvature(const Pair *pair, gsize j) {
  const double *diagonal = pair->solver->dual->gram->diagonal;
  return MAX(diagonal[pair->i] + diagonal[j] - 2 * pair->rising[j] + pair->ridges[pair->i] +
                 pair->ridges[j],
             SX_SMALLEST_CURVATURE);
}

static void find_extremes(Pair *pair) {
  pair->top = -INFINITY;
  pair->bottom = INFINITY;
  for (gsize k = 0; k < pair->solver->dual->count; k++) {
    double value = residual(pair, k);
    if (value > pair->top && room(pair, k, 1) > 0) {
      pair->top = value;
      pair->i = k;
    }
    if (value < pair->bottom && room(pair, k, -1) > 0)
      pair->bottom = value;
  }
}

static void find_partner(Pair *pair) {
  double best = -1;
  for (gsize k = 0; k < pair->solver->dual->count; k++) {
    double lead = pair->top - residual(pair, k);
    if (lead * fabs(lead) > best * curvature(pair, k) && lead > 0 && room(pair, k, -1) > 0) {
      best = lead * lead / curvature(pair, k);
      pair->j = k;
    }
  }
}

static void update(Pair *pair, SxEvent *event) {
  SxSolver *solver = pair->solver;
  double *c = solver->coefficients, old_i = fabs(c[pair->i]), old_j = fabs(c[pair->j]);
  double violation = pair->top - residual(pair, pair->j), bend = curvature(pair, pair->j);
  double step = MIN(violation / bend, MIN(room(pair, pair->i, 1), room(pair, pair->j, -1)));
  c[pair->i] += step;
  c[pair->j] -= step;
  for (gsize k = 0; k < solver->dual->count; k++)
    solver->residuals[k] -= step * (pair->rising[k] - pair->falling[k]);
  solver->noise += sx_dual_rounding(solver->dual, 2 * step);
  solver->evaluations += 2 * solver->dual->count;
  solver->steps++;
  if (!event)
    return;
  *event = (SxEvent){SX_EVENT_PAIR, 2, {pair->i, pair->j}};
  event->numbers = (SxNumbers){9,
                               {{"violation", violation},
                                {"curvature", bend},
                                {"step", step},
                                {"clipped", step < violation / bend},
                                {"gain", step * (violation - step * bend / 2)},
                                {"old_i", old_i},
                                {"old_j", old_j},
                                {"alpha_i", fabs(c[pair->i])},
                                {"alpha_j", fabs(c[pair->j])}}};
}

static double find_rounding(const SxSolver *solver) {
  double mass = 0;
#pragma omp simd reduction(+ : mass)
  for (gsize k = 0; k < solver->dual->count; k++)
    mass += fabs(solver->coefficients[k]);
  return sx_dual_rounding(solver->dual, mass);
}

void sx_ridge_pairs_step(SxSolver *solver, SxBudget budget, SxEvent *event) {
  const SxDual *dual = solver->dual;
  sx_autoshared double *arrays = sx_shared_array(double, 3 * dual->stride);
  Pair pair = {solver, arrays, arrays + dual->stride, arrays + 2 * dual->stride};
  for (gsize k = 0; k < dual->count; k++)
    pair.ridges[k] = sx_margin_system_ridge(dual, k);
  for (guint64 taken = 0;; taken++) {
    find_extremes(&pair);
    if (sx_solver_judge(solver, pair.top - pair.bottom, find_rounding(solver)) ||
        taken == budget.steps || (taken > 0 && sx_budget_is_late(budget)))
      return;
    sx_gram_column(dual->gram, pair.i, pair.rising);
    find_partner(&pair);
    sx_gram_column(dual->gram, pair.j, pair.falling);
    update(&pair, event);
  }
}
