/* Rounds of decomposition. Each optimises a working set, and then brings every residual up to
 * date in one kernel sum, so the state between rounds is always exact. A large problem without a
 * good start takes one from a coarse likeness of itself, solved in the same way. */
#include "engine/base/shared.h"
#include "engine/solvers/coarse.h"
#include "engine/solvers/dual_loops.h"
#include "engine/solvers/round.h"
#include "engine/solvers/solver.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The fewest points for which coarsening pays: from a cold start, and from a warm one whose
 * residuals are all unknown. */
#define COARSEN_COLD 600
#define COARSEN_WARM 5000

#define MOST_IDLE_ROUNDS 4

typedef struct {
  SxSolver solver;
  gboolean has_begun;
  const SxCoarse *coarse; /* until the first round after it */
  SxSolver *guess;        /* on the coarse problem */
  SxRound *round;         /* a clone begins it again, and catches up */
  guint64 steps_before;   /* the round */
  gsize size_limit;
  guint64 round_steps, slow_steps;
  SxDualFigures before;
  gboolean has_record;
  double best_objective, least_violation;
  guint n_idle_rounds;
} Auto;

extern const SxSolverType sx_smo_solver;

/* A violation of a quarter of the gap's tolerance is sure to meet that too. The bound on rounding
 * is pessimistic, so where it is large enough to show in a picture it pays to go below it. */
static double final_tolerance(const SxDual *dual, const SxDualFigures *figures) {
  double rounding = sx_dual_rounding(dual, figures->mass);
  double wanted = figures->n_free >= 100 ? MIN(dual->tolerance, dual->gap_tolerance * 200)
                                         : MIN(dual->tolerance, dual->gap_tolerance / 4);
  return MAX(wanted, CLAMP(0.01, rounding / 64, rounding));
}

static SxShortfall find_shortfall(const SxSolver *solver, const double *residuals,
                                  const SxDualFigures *figures) {
  const SxDual *dual = solver->dual;
  SxShortfall total = {0};
  for (guint group = 0; group < dual->n_groups; group++) {
    SxShortfall part = sx_dual_loops()->find_shortfall(
        (SxGroupState){dual, group, solver->coefficients, residuals}, figures->biases[group],
        final_tolerance(dual, figures) / 2);
    total.gap += part.gap;
    total.n_violators += part.n_violators;
  }
  return total;
}

static gboolean is_finished(const SxSolver *solver, const SxDualFigures *figures) {
  const SxDual *dual = solver->dual;
  return figures->violation <= final_tolerance(dual, figures) ||
         (figures->violation <= dual->tolerance &&
          find_shortfall(solver, solver->residuals, figures).gap <=
              dual->gap_tolerance * fabs(figures->objective));
}

/* A working set needs room for the violators and for enough neighbours to make way for them. */
static gsize choose_size(const Auto *self, const SxRoundPlan *plan) {
  const SxDual *dual = self->solver.dual;
  const SxDualFigures *figures = &plan->figures;
  double size = 2 * sqrt(dual->count) + MIN(3 * figures->n_free, 1.15 * figures->n_free + 300) +
                1.5 * find_shortfall(&self->solver, plan->guide, figures).n_violators;
  if (self->guess)
    size += 3 * sqrt((double)figures->n_bounded * figures->n_free);
  double most = self->size_limit;
  if (dual->count <= MIN(most, 1.5 * size))
    return dual->count;
  return MIN(dual->count, MIN((gsize)most, (gsize)size / SX_POINTS_PADDING * SX_POINTS_PADDING +
                                               SX_POINTS_PADDING));
}

static void begin_round(Auto *self, const SxDualFigures *figures) {
  const SxSolver *solver = &self->solver, *guess = self->guess;
  const SxDual *dual = solver->dual;
  SxRoundPlan plan = {.guide = solver->residuals,
                      .figures = *figures,
                      .final_tolerance = final_tolerance(dual, figures) / 2};
  /* A large C magnifies the errors of a coarse start, but not those of the coarse residuals. */
  sx_autoshared double *guide = guess ? sx_coarse_copy_out(self->coarse, guess->residuals) : NULL;
  if (guess) {
    SxDualFigures coarse = sx_dual_measure(guess->dual, guess->coefficients, guess->residuals);
    plan.guide = guide;
    plan.figures.violation = 1;
    memcpy(plan.figures.biases, coarse.biases, sizeof coarse.biases);
    self->slow_steps = figures->violation > 10 ? ((const Auto *)guess)->slow_steps : 0;
  }
  gboolean is_crowded = figures->n_free > self->size_limit * 0.6;
  if (self->round_steps > 0 &&
      ((self->round_steps < self->size_limit / 8 && figures->violation > 2) ||
       (is_crowded && (figures->violation > 4 ||
                       self->steps_before > 5 * (figures->n_free + figures->n_bounded)))))
    self->size_limit = MIN(2 * self->size_limit, 16384);
  plan.size = choose_size(self, &plan);
  plan.slow_steps = self->slow_steps;
  plan.tolerance = plan.final_tolerance;
  if (plan.size < dual->count || dual->count > 1000)
    plan.tolerance =
        MAX(plan.tolerance,
            (plan.size < figures->n_free * 1.15 || plan.size == self->size_limit ? 0.2 : 0.03) *
                MIN(1, figures->violation));
  plan.max_steps = MIN(dual->max_steps - self->steps_before, 1000 + (gsize)(30 * plan.size));
  self->round = sx_round_new(dual, solver->coefficients, solver->residuals, &plan);
}

/* Exact arithmetic would gain in every round, so rounds that do not are down to rounding. */
static void keep_record(Auto *self, const SxDualFigures *figures) {
  gboolean is_higher = !self->has_record || figures->objective > self->best_objective;
  gboolean is_closer = !self->has_record || figures->violation < self->least_violation;
  self->has_record = TRUE;
  self->best_objective = is_higher ? figures->objective : self->best_objective;
  self->least_violation = is_closer ? figures->violation : self->least_violation;
  self->n_idle_rounds = is_higher || is_closer ? 0 : self->n_idle_rounds + 1;
}

static void forget_guess(Auto *self) {
  g_clear_pointer(&self->guess, sx_solver_free);
  sx_shared_take(&self->coarse, NULL);
}

/* Ends the solver, sets it a destination, or begins a round. */
static void decide(Auto *self) {
  SxSolver *solver = &self->solver;
  const SxDual *dual = solver->dual;
  SxDualFigures figures = sx_dual_measure(dual, solver->coefficients, solver->residuals);
  gboolean is_done = self->n_idle_rounds >= MOST_IDLE_ROUNDS || is_finished(solver, &figures);
  if (!is_done && self->steps_before < dual->max_steps) {
    begin_round(self, &figures);
    self->before = figures;
  } else if (sx_dual_has_drifted(dual, solver->noise, figures.mass)) {
    sx_solver_head_for(solver, NULL, TRUE);
  } else if (!is_done && figures.violation > dual->tolerance) {
    solver->outcome = SX_SOLVER_STEP_LIMIT;
  } else {
    double limit = MAX(figures.violation, sx_dual_rounding(dual, figures.mass));
    solver->outcome = limit > dual->tolerance ? SX_SOLVER_ROUNDING : SX_SOLVER_OPTIMAL;
  }
}

/* Returns whether the round is over. */
static gboolean advance_round(Auto *self, guint64 last_step, SxBudget budget) {
  SxSolver *solver = &self->solver;
  gboolean is_over = sx_round_advance(self->round, last_step - self->steps_before, budget);
  solver->steps = MAX(solver->steps, self->steps_before + sx_round_steps(self->round));
  if (!is_over)
    return FALSE;
  double *destination = sx_shared_copy(solver->coefficients, solver->dual->stride * sizeof(double));
  sx_round_finish(self->round, destination);
  sx_dual_restore_sums(solver->dual, destination);
  sx_solver_head_for(solver, destination, FALSE);
  keep_record(self, &self->before);
  self->round_steps = solver->steps - self->steps_before;
  self->slow_steps = sx_round_slow_steps(self->round);
  self->steps_before = solver->steps;
  g_clear_pointer(&self->round, sx_round_free);
  forget_guess(self);
  return TRUE;
}

static void begin(Auto *self) {
  SxSolver *solver = &self->solver;
  const SxDual *dual = solver->dual;
  self->has_begun = TRUE;
  self->slow_steps = solver->started_far ? 0 : (guint64)1000;
  self->size_limit = dual->gram->points->dimensions > 3 ? (gsize)384 : 16384;
  gboolean pays = solver->started_far ? dual->count >= COARSEN_COLD
                                      : dual->count >= COARSEN_WARM && solver->is_waiting;
  self->coarse = pays && !dual->gram->kernel.indefinite ? sx_coarse_new(dual) : NULL;
  if (!self->coarse)
    return;
  self->guess = sx_solver_new(solver->type, self->coarse->dual, (SxStart){0});
}

/* Returns whether the guess is made. */
static gboolean advance_guess(Auto *self, guint64 last_step, SxBudget budget) {
  SxSolver *solver = &self->solver, *guess = self->guess;
  sx_solver_step(guess, (SxBudget){last_step - guess->steps, budget.deadline}, NULL);
  self->steps_before = solver->steps = guess->steps;
  if (!solver->sketch)
    solver->sketch = sx_shared_ref(guess->sketch);
  if (guess->outcome == SX_SOLVER_RUNNING)
    return FALSE;
  if (!solver->sketch)
    solver->sketch = sx_solver_sketch(guess);
  sx_solver_head_for(solver, sx_coarse_share_out(self->coarse, guess->coefficients), TRUE);
  return TRUE;
}

static void step(SxSolver *solver, SxBudget budget, SxEvent *event) {
  Auto *self = (Auto *)solver;
  guint64 last_step = solver->steps + MIN(budget.steps, SX_ALL_STEPS - solver->steps);
  gboolean can_go_on = TRUE;
  do {
    if (!self->has_begun)
      begin(self);
    else if (self->guess && self->guess->outcome == SX_SOLVER_RUNNING)
      can_go_on = advance_guess(self, last_step, budget);
    else if (solver->destination)
      can_go_on = sx_solver_arrive(solver, budget);
    else if (self->round)
      can_go_on = advance_round(self, last_step, budget);
    else
      decide(self);
  } while (can_go_on && solver->outcome == SX_SOLVER_RUNNING && !sx_budget_is_late(budget));
}

static void unshare(SxSolver *copy) {
  Auto *self = (Auto *)copy;
  self->round = NULL;
  sx_shared_ref(self->coarse);
  self->guess = self->guess ? sx_solver_clone(self->guess) : NULL;
}

static void clear(SxSolver *solver) {
  g_clear_pointer(&((Auto *)solver)->round, sx_round_free);
  forget_guess((Auto *)solver);
}

const SxSolverType sx_auto_solver = {
    .about = {"auto", N_("Automatic"), N_("The quickest exact method for the problem"),
              .replayed_as = &sx_smo_solver.about},
    .size = sizeof(Auto),
    .step = step,
    .unshare = unshare,
    .clear = clear,
};
