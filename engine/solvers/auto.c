/* Rounds of decomposition. Each optimises a working set, and then brings every residual up to
 * date in one kernel sum, so the state between rounds is always exact. A large problem without a
 * good start takes one from a coarse likeness of itself, solved in the same way. */
#include "engine/base/shared.h"
#include "engine/solvers/coarse.h"
#include "engine/solvers/planner.h"
#include "engine/solvers/solver.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* The fewest points for which coarsening pays: from afar, and from a near start whose residuals
 * are all unknown. Below the latter, an indefinite kernel also keeps to the path of plain pair
 * updates, so that a replay ends in the same local optimum. */
#define COARSEN_SOONEST 250
#define COARSEN_ALWAYS 5000

/* A violation that only a large C gives a coarse start. */
#define THROWN_FAR 100

typedef struct {
  SxSolver solver;
  SxPlanner planner;      /* without its problem until the first step */
  const SxCoarse *coarse; /* these two until the first round is over */
  SxSolver *guess;
  SxRound *round;    /* a clone begins it again, and catches up */
  gboolean has_news; /* for the planner */
} Auto;

extern const SxSolverType sx_smo_solver;

static void begin(Auto *self) {
  SxSolver *solver = &self->solver;
  const SxDual *dual = solver->dual;
  self->planner = sx_planner_new(dual, !solver->started_far);
  gboolean is_eager = solver->started_far && !dual->gram->kernel.indefinite;
  if ((solver->started_far || solver->is_waiting) &&
      dual->count >= (is_eager ? COARSEN_SOONEST : COARSEN_ALWAYS))
    self->coarse = sx_coarse_new(dual);
  if (self->coarse)
    self->guess = sx_solver_new(solver->type, self->coarse->dual, (SxStart){0});
}

/* Returns whether the guess is made. */
static gboolean advance_guess(Auto *self, guint64 last_step, SxBudget budget) {
  SxSolver *solver = &self->solver, *guess = self->guess;
  sx_solver_step(guess, (SxBudget){last_step - guess->steps, budget.deadline}, NULL);
  self->planner.steps = solver->steps = guess->steps;
  if (!solver->sketch)
    solver->sketch = sx_shared_ref(guess->sketch);
  if (guess->outcome == SX_SOLVER_RUNNING)
    return FALSE;
  if (!solver->sketch)
    solver->sketch = sx_solver_sketch(guess);
  sx_solver_head_for(solver, sx_coarse_share_out(self->coarse, guess->coefficients), TRUE);
  return TRUE;
}

static void forget_guess(Auto *self) {
  g_clear_pointer(&self->guess, sx_solver_free);
  sx_shared_take(&self->coarse, NULL);
}

static void begin_round(Auto *self, SxDualFigures figures) {
  const SxSolver *solver = &self->solver, *guess = self->guess;
  /* A large C magnifies the errors of a coarse start, but not those of the coarse residuals. */
  sx_autoshared double *guide = guess ? sx_coarse_copy_out(self->coarse, guess->residuals) : NULL;
  if (guess) {
    self->planner.slow_steps =
        figures.violation > THROWN_FAR ? ((const Auto *)guess)->planner.slow_steps : 0;
    SxDualFigures coarse = sx_dual_measure(guess->dual, guess->coefficients, guess->residuals);
    memcpy(figures.biases, coarse.biases, sizeof coarse.biases);
    figures.violation = 1;
  }
  SxRoundPlan plan = sx_planner_plan(&self->planner, solver->coefficients,
                                     guide ? guide : solver->residuals, &figures, guess != NULL);
  self->round = sx_round_new(solver->dual, solver->coefficients, solver->residuals, &plan);
}

/* Begins a round, sets a destination, or ends the solver. */
static void decide(Auto *self) {
  SxSolver *solver = &self->solver;
  const SxDual *dual = solver->dual;
  SxDualFigures figures = sx_dual_measure(dual, solver->coefficients, solver->residuals);
  if (self->has_news)
    sx_planner_observe(&self->planner, &figures);
  self->has_news = FALSE;
  gboolean is_done =
      sx_planner_is_satisfied(&self->planner, solver->coefficients, solver->residuals, &figures);
  if (!is_done && self->planner.steps < dual->max_steps) {
    begin_round(self, figures);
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
  gboolean is_over = sx_round_advance(self->round, last_step - self->planner.steps, budget);
  SxRoundTally tally = sx_round_tally(self->round);
  solver->steps = MAX(solver->steps, self->planner.steps + tally.steps);
  if (!is_over)
    return FALSE;
  double *residuals = NULL;
  double *reached = sx_round_finish(self->round, solver->dual, solver->coefficients, &residuals);
  if (residuals)
    sx_solver_jump_to(solver, reached, residuals, tally.steps);
  else
    sx_solver_head_for(solver, reached, FALSE);
  sx_planner_review(&self->planner, tally);
  self->has_news = TRUE;
  g_clear_pointer(&self->round, sx_round_free);
  forget_guess(self);
  return TRUE;
}

static void step(SxSolver *solver, SxBudget budget, SxEvent *event) {
  Auto *self = (Auto *)solver;
  guint64 last_step = solver->steps + MIN(budget.steps, SX_ALL_STEPS - solver->steps);
  gboolean can_go_on = TRUE;
  do {
    if (!self->planner.dual)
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
    .abilities = SX_SOLVES_ANY,
    .size = sizeof(Auto),
    .step = step,
    .unshare = unshare,
    .clear = clear,
};
