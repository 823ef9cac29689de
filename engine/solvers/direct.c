/* DirectSVM, after Roobaert (2000). Two guesses replace the quadratic programme: that the closest
 * pair of opposite points are support vectors, and that the worst violator is one too. Either can
 * be wrong, so a point whose multiplier would turn negative is dropped again.
 *
 * It minimises ½‖w‖² + (C/2)·Σξ_i², whose dual has the kernel K + I/C and no upper bounds. */
#include "engine/base/shared.h"
#include "engine/solvers/margin_system.h"
#include "engine/solvers/ridge_pairs.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The dense system grows with the square of this. Beyond it, pair updates finish the job. */
#define MOST_MEMBERS 1000

typedef struct {
  gsize i, j;
  double distance; /* squared */
  gsize n_searched;
} ClosestPair;

typedef struct {
  SxSolver solver;
  SxMarginSystem system; /* without its problem until the first step */
  ClosestPair pair;
  double *moving; /* the coefficients during a step, else NULL */
  SxEvent event;
  guint64 evaluations; /* with those of the step under way */
  gboolean has_outgrown;
} Direct;

/* Where the members' margins put b, and how well the points agree with it. */
typedef struct {
  double bias, penalty; /* Σ c_i² / C */
  double misfit;        /* of the members, which is rounding */
  double urge;          /* 1 − y·f of the worst other point */
  gsize worst, n_members;
} Survey;

static Survey survey(const SxSolver *solver) {
  const SxDual *dual = solver->dual;
  const double *c = solver->coefficients, *v = solver->residuals;
  Survey found = {.urge = -INFINITY};
  double low = INFINITY, high = -INFINITY;
  for (gsize i = 0; i < dual->count; i++) {
    if (c[i] == 0)
      continue;
    double slack = c[i] * sx_margin_system_ridge(dual, i);
    low = MIN(low, v[i] - slack);
    high = MAX(high, v[i] - slack);
    found.penalty += c[i] * slack;
    found.n_members++;
  }
  if (found.n_members > 0) {
    found.bias = (low + high) / 2;
    found.misfit = high - low;
  }
  for (gsize i = 0; i < dual->count; i++) {
    double urge = sx_dual_sign(dual, i) * (v[i] - found.bias);
    if (c[i] == 0 && urge > found.urge) {
      found.urge = urge;
      found.worst = i;
    }
  }
  return found;
}

/* Returns whether the search is over. */
static gboolean find_closest_pair(Direct *self, SxBudget budget) {
  const SxDual *dual = self->solver.dual;
  const double *diagonal = dual->gram->diagonal;
  ClosestPair *pair = &self->pair;
  sx_autoshared double *column = sx_shared_array(double, dual->stride);
  while (pair->n_searched < dual->count) {
    gsize i = pair->n_searched++;
    if (sx_dual_sign(dual, i) < 0)
      continue;
    sx_gram_column(dual->gram, i, column);
    for (gsize j = 0; j < dual->count; j++) {
      double distance = diagonal[i] + diagonal[j] - 2 * column[j];
      gboolean is_opposite = sx_dual_sign(dual, j) < 0;
      self->evaluations += is_opposite;
      if ((distance < pair->distance) & is_opposite)
        *pair = (ClosestPair){i, j, distance, i + 1};
    }
    if (sx_budget_is_late(budget))
      break;
  }
  return pair->n_searched == dual->count;
}

static void admit(Direct *self, gsize point) {
  self->event.points[self->event.n_points++] = point;
  sx_margin_system_add(&self->system, point);
}

static void begin_step(Direct *self, const Survey *found) {
  const SxSolver *solver = &self->solver;
  self->moving = sx_shared_copy(solver->coefficients, solver->dual->stride * sizeof(double));
  if (solver->steps == 0) {
    self->event = (SxEvent){SX_EVENT_CLOSEST_PAIR};
    admit(self, self->pair.i);
    admit(self, self->pair.j);
    sx_numbers_set(&self->event.numbers, "distance", sqrt(MAX(self->pair.distance, 0)));
  } else {
    self->event = (SxEvent){SX_EVENT_PIVOT};
    admit(self, found->worst);
    sx_numbers_set(&self->event.numbers, "margin", 1 - found->urge);
  }
  self->evaluations += found->n_members + 1;
}

static void drop(Direct *self, gsize row, guint32 point) {
  SxEvent *event = &self->event;
  self->moving[point] = 0;
  sx_margin_system_remove(&self->system, row);
  sx_numbers_set(&event->numbers, "dropped", sx_numbers_get(&event->numbers, "dropped") + 1);
  if (event->n_points < SX_MAX_EVENT_POINTS)
    event->points[event->n_points++] = point;
}

/* Moves towards the members' solution, as far as no multiplier turns negative. */
static void move(Direct *self) {
  SxSolver *solver = &self->solver;
  const double *aim = sx_margin_system_solve(&self->system);
  const guint32 *members = &g_array_index(self->system.members, guint32, 0);
  gsize count = self->system.members->len, blocker = count;
  double reach = 1;
  for (gsize k = 0; k < count; k++) {
    double now = self->moving[members[k]];
    if (sx_dual_sign(solver->dual, members[k]) * aim[k] > 0)
      continue;
    double share = now == 0 ? 0 : now / (now - aim[k]);
    if (blocker == count || share < reach) {
      reach = share;
      blocker = k;
    }
  }
  for (gsize k = 0; k < count; k++) {
    double *c = &self->moving[members[k]];
    *c = blocker == count ? aim[k] : *c + reach * (aim[k] - *c);
  }
  if (blocker < count) {
    drop(self, blocker, members[blocker]);
    return;
  }
  self->evaluations += count * solver->dual->count;
  sx_numbers_set(&self->event.numbers, "kept", count);
  sx_solver_head_for(solver, g_steal_pointer(&self->moving), TRUE);
}

/* Returns whether the step is over. */
static gboolean advance_step(Direct *self, SxBudget budget) {
  while (self->moving) {
    if (!sx_margin_system_catch_up(&self->system, budget))
      return FALSE;
    move(self);
    if (self->moving && sx_budget_is_late(budget))
      return FALSE;
  }
  return sx_solver_arrive(&self->solver, budget);
}

static void judge(Direct *self, const Survey *found) {
  SxSolver *solver = &self->solver;
  SxDualFigures figures = sx_dual_measure(solver->dual, solver->coefficients, solver->residuals);
  /* Only rounding can make a violator leave in the step in which it joins. */
  if (solver->coefficients[self->event.points[0]] == 0)
    solver->outcome = SX_SOLVER_ROUNDING;
  else
    sx_solver_judge(solver, found->urge, MAX(found->misfit, sx_solver_blur(solver, &figures)));
  self->has_outgrown = found->n_members >= MOST_MEMBERS;
}

static void step(SxSolver *solver, SxBudget budget, SxEvent *event) {
  Direct *self = (Direct *)solver;
  if (!self->system.dual) {
    sx_margin_system_init(&self->system, solver->dual);
    self->pair.distance = INFINITY;
  }
  if (solver->steps == 0 && !find_closest_pair(self, budget))
    return;
  Survey found = survey(solver);
  for (guint64 taken = 0; taken < budget.steps; taken++) {
    if (self->has_outgrown) {
      sx_ridge_pairs_step(solver, (SxBudget){budget.steps - taken, budget.deadline}, event);
      return;
    }
    if (!self->moving && !solver->destination)
      begin_step(self, &found);
    if (!advance_step(self, budget))
      return;
    solver->evaluations = self->evaluations;
    solver->steps++;
    if (event)
      *event = self->event;
    found = survey(solver);
    judge(self, &found);
    if (solver->outcome != SX_SOLVER_RUNNING || sx_budget_is_late(budget))
      return;
  }
}

static void amend(const SxSolver *solver, SxDualFigures *figures) {
  Survey found = survey(solver);
  figures->biases[0] = found.bias;
  figures->objective -= found.penalty / 2;
  figures->violation = MAX(found.urge, found.misfit);
}

static void unshare(SxSolver *copy) {
  Direct *self = (Direct *)copy;
  if (self->system.dual)
    sx_margin_system_unshare(&self->system);
  if (self->moving)
    self->moving = sx_shared_copy(self->moving, copy->dual->stride * sizeof(double));
}

static void clear(SxSolver *solver) {
  Direct *self = (Direct *)solver;
  if (self->system.dual)
    sx_margin_system_clear(&self->system);
  sx_shared_unref(self->moving);
}

const SxSolverType sx_direct_solver = {
    .about = {"direct", N_("DirectSVM"),
              N_("Pivots onto the worst violator at each step, and prices slack by its square")},
    .departure = SX_NOTICE_SQUARED_SLACK,
    .size = sizeof(Direct),
    .step = step,
    .amend = amend,
    .unshare = unshare,
    .clear = clear,
};
