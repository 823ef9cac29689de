/* SMO as Platt (1998) gave it, with one running b, so that the error f(x_i) − y_i is b − v_i. It
 * sweeps all points, then the free ones until they rest, and seeks a partner for each violator. */
#include "engine/solvers/pairwise.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Of the precision. While any pair violates by more than that, one of the two lies more than half
 * of it from b, so a sweep of all points is sure to find a step. */
#define NOTICEABLE 0.49

typedef struct {
  SxPairwise pairwise;
  double bias;
  gsize next; /* in the sweep */
  gboolean free_only, has_changed;
} Platt;

static gboolean is_free(const SxPairs *pairs, gsize point) {
  return sx_dual_is_free(pairs->dual, point, pairs->coefficients[point]);
}

static gboolean wants_to_rise(const SxPairs *pairs, gsize point, double level, double least) {
  return pairs->coefficients[point] < pairs->dual->upper[point] &&
         pairs->residuals[point] - level > least;
}

static gboolean wants_to_fall(const SxPairs *pairs, gsize point, double level, double least) {
  return pairs->coefficients[point] > pairs->dual->lower[point] &&
         level - pairs->residuals[point] > least;
}

static gboolean can_move(const SxPairs *pairs, gsize one, gsize other, double least) {
  const double *v = pairs->residuals;
  gsize i = v[one] > v[other] ? one : other, j = one + other - i;
  return wants_to_rise(pairs, i, v[j], least) && wants_to_fall(pairs, j, v[i], least);
}

/* A single b can flag a point that no partner would move. The extremes tell so without a search. */
static gboolean is_worth_trying(const Platt *self, const SxPairs *pairs, gsize point,
                                double least) {
  return (!self->free_only || is_free(pairs, point)) &&
         (wants_to_rise(pairs, point, self->bias, least) ||
          wants_to_fall(pairs, point, self->bias, least)) &&
         (wants_to_rise(pairs, point, pairs->bottom, least) ||
          wants_to_fall(pairs, point, pairs->top, least));
}

static gsize find_violator(Platt *self, const SxPairs *pairs, double least) {
  for (;;) {
    for (; self->next < pairs->dual->count; self->next++)
      if (is_worth_trying(self, pairs, self->next, least))
        return self->next++;
    self->free_only = !self->free_only || self->has_changed;
    self->has_changed = FALSE;
    self->next = 0;
  }
}

/* The free point whose error differs most; else the next that moves, free ones first. */
static gsize find_partner(const SxPairs *pairs, gsize point, double least) {
  const double *v = pairs->residuals;
  gsize count = pairs->dual->count, partner = point;
  double widest = 0;
  for (gsize k = 0; k < count; k++) {
    if (is_free(pairs, k) && fabs(v[k] - v[point]) > widest) {
      widest = fabs(v[k] - v[point]);
      partner = k;
    }
  }
  if (can_move(pairs, point, partner, least))
    return partner;
  for (guint takes_any = 0; takes_any < 2; takes_any++) {
    for (gsize k = point + 1; k < point + count; k++) {
      partner = k < count ? k : k - count;
      if ((takes_any || is_free(pairs, partner)) && can_move(pairs, point, partner, least))
        return partner;
    }
  }
  g_assert_not_reached();
}

static SxPairStep update_next(SxSolver *solver, SxPairs *pairs, double precision, SxEvent *event) {
  Platt *self = (Platt *)solver;
  const double *v = pairs->residuals;
  if (solver->steps == 0)
    self->bias = sx_dual_measure(pairs->dual, pairs->coefficients, v).biases[0];
  gsize violator = find_violator(self, pairs, NOTICEABLE * precision);
  gsize partner = find_partner(pairs, violator, NOTICEABLE * precision);
  if (event) {
    sx_numbers_set(&event->numbers, "violator", v[violator] < v[partner]);
    sx_numbers_set(&event->numbers, "error", self->bias - v[violator]);
  }
  SxPairStep step = v[violator] > v[partner] ? sx_pairs_update(pairs, violator, partner)
                                             : sx_pairs_update(pairs, partner, violator);
  self->has_changed = TRUE;
  self->bias = is_free(pairs, step.i)   ? v[step.i]
               : is_free(pairs, step.j) ? v[step.j]
                                        : (v[step.i] + v[step.j]) / 2;
  return step;
}

static void step(SxSolver *solver, SxBudget budget, SxEvent *event) {
  sx_pairwise_step(solver, update_next, budget, event);
}

/* On the way, the picture has the b by which the next violator is judged. */
static void amend(const SxSolver *solver, SxDualFigures *figures) {
  if (solver->outcome == SX_SOLVER_RUNNING && solver->steps > 0)
    figures->biases[0] = ((const Platt *)solver)->bias;
}

const SxSolverType sx_platt_solver = {
    .about = {"platt", N_("Platt’s SMO"),
              N_("Sweeps the points, and improves each violator together with a partner")},
    .abilities = SX_SOLVES_OWN_TERMS | SX_SOLVES_INDEFINITE,
    .size = sizeof(Platt),
    .step = step,
    .amend = amend,
    .unshare = sx_pairwise_unshare,
    .clear = sx_pairwise_clear,
};
