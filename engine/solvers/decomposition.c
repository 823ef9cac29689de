#include "engine/solvers/decomposition.h"

#include "engine/base/rank.h"
#include "engine/base/shared.h"

#include <math.h>

extern const SxSolverType sx_smo_solver;

/* Of the tolerance, for a sub-problem: whatever violates the whole must move when it is let in. */
#define PART_PRECISION 0.2

#define PAIR_UPDATES_PER_STEP 1e4

/* The step limit counts sub-problems, so their own work needs a bound too. */
static guint64 most_pair_updates(const SxDual *dual) {
  double usual =
      MIN((double)dual->max_steps * PAIR_UPDATES_PER_STEP, sx_solver_steps_param.fallback);
  return MAX(dual->max_steps, (guint64)usual);
}

gsize sx_decomposition_recruit(const SxSolver *solver, const SxDualFigures *figures,
                               SxDirections directions, double least, gsize wanted,
                               guint8 *is_member) {
  const SxDual *dual = solver->dual;
  const double *c = solver->coefficients;
  g_autofree double *urges = g_new0(double, dual->count);
  g_autofree guint32 *points = g_new0(guint32, dual->count);
  gsize count = 0;
  for (gsize i = 0; i < dual->count; i++) {
    double excess = solver->residuals[i] - figures->biases[figures->worst_group];
    double up = directions & SX_RISING && c[i] < dual->upper[i] ? excess : -INFINITY;
    double down = directions & SX_FALLING && c[i] > dual->lower[i] ? -excess : -INFINITY;
    urges[count] = MAX(up, down);
    points[count] = i;
    count += urges[count] > least && !is_member[i] && dual->groups[i] == figures->worst_group;
  }
  wanted = MIN(wanted, count);
  if (wanted == 0)
    return 0;
  g_autofree double *scratch = g_memdup2(urges, count * sizeof *urges);
  double last = sx_find_ranked(scratch, count, wanted - 1);
  gsize n_tied = wanted;
  for (gsize k = 0; k < count; k++)
    n_tied -= urges[k] > last;
  for (gsize k = 0; k < count; k++) {
    gboolean takes_tie = urges[k] == last && n_tied > 0;
    is_member[points[k]] = urges[k] > last || takes_tie;
    n_tied -= takes_tie;
  }
  return wanted;
}

gsize sx_decomposition_keep_support(const SxSolver *solver, guint8 *is_member) {
  gsize count = 0;
  for (gsize i = 0; i < solver->dual->count; i++)
    count += is_member[i] = solver->coefficients[i] != 0;
  return count;
}

static double *gather(const SxDecomposition *self, const double *values, gsize stride) {
  double *gathered = sx_shared_array(double, stride);
  for (gsize k = 0; k < self->n_members; k++)
    gathered[k] = values[self->members[k]];
  return gathered;
}

/* The frozen multipliers count through the residuals, and pair updates keep the members' sum. */
static void begin_part(SxDecomposition *self, const SxDecompositionRules *rules,
                       const SxDualFigures *figures) {
  const SxSolver *solver = &self->solver;
  const SxDual *dual = solver->dual;
  g_autofree guint8 *is_member = g_new0(guint8, dual->count);
  self->event = (SxEvent){0};
  rules->choose(self, figures, is_member);
  guint32 *members = sx_shared_array(guint32, dual->count);
  self->n_members = 0;
  for (gsize i = 0; i < dual->count; i++)
    if (is_member[i])
      members[self->n_members++] = i;
  sx_shared_take(&self->members, members);

  sx_autoshared SxDual *part = sx_dual_select(dual, members, self->n_members);
  part->tolerance = PART_PRECISION * dual->tolerance;
  part->max_steps = most_pair_updates(dual) - self->pair_updates;
  self->part = sx_solver_new(&sx_smo_solver, part,
                             (SxStart){gather(self, solver->coefficients, part->stride),
                                       gather(self, solver->residuals, part->stride)});
}

static void head_for_answer(SxDecomposition *self) {
  SxSolver *solver = &self->solver;
  double *answer = sx_shared_copy(solver->coefficients, solver->dual->stride * sizeof *answer);
  gsize n_changed = 0, n_kept = 0;
  for (gsize k = 0; k < self->n_members; k++) {
    n_changed += answer[self->members[k]] != self->part->coefficients[k];
    n_kept += self->part->coefficients[k] != 0;
    answer[self->members[k]] = self->part->coefficients[k];
  }
  sx_numbers_set(&self->event.numbers, "size", self->n_members);
  sx_numbers_set(&self->event.numbers, "changed", n_changed);
  sx_numbers_set(&self->event.numbers, "kept", n_kept);
  sx_solver_head_for(solver, answer, FALSE);
}

static void end_part(SxDecomposition *self, const SxDecompositionRules *rules) {
  SxSolver *solver = &self->solver;
  gsize n_changed = (gsize)sx_numbers_get(&self->event.numbers, "changed");
  self->last = sx_solver_measure(self->part);
  self->pair_updates += self->part->steps;
  solver->evaluations += self->part->evaluations;
  solver->evaluations +=
      rules->conclude ? rules->conclude(self, n_changed) : n_changed * solver->dual->count;
  sx_shared_set(&solver->working, self->members);
  solver->n_working = self->n_members;
  solver->steps++;
  if (self->part->outcome == SX_SOLVER_STEP_LIMIT)
    solver->outcome = SX_SOLVER_STEP_LIMIT;
  else if (n_changed == 0 && !rules->judge)
    solver->outcome = SX_SOLVER_ROUNDING;
  g_clear_pointer(&self->part, sx_solver_free);
}

/* Returns whether the step is over. */
static gboolean advance_part(SxDecomposition *self, SxBudget budget) {
  sx_solver_step(self->part, (SxBudget){SX_ALL_STEPS, budget.deadline}, NULL);
  if (self->part->outcome == SX_SOLVER_RUNNING)
    return FALSE;
  if (!self->solver.destination)
    head_for_answer(self);
  return sx_solver_arrive(&self->solver, budget);
}

/* Returns whether the solver goes on. */
static gboolean review(SxDecomposition *self, const SxDecompositionRules *rules,
                       SxDualFigures *figures) {
  SxSolver *solver = &self->solver;
  *figures = sx_solver_measure(solver);
  if (solver->outcome == SX_SOLVER_RUNNING && rules->judge)
    rules->judge(self, figures);
  else if (solver->outcome == SX_SOLVER_RUNNING)
    sx_solver_judge(solver, figures->violation, sx_solver_blur(solver, figures));
  return solver->outcome == SX_SOLVER_RUNNING;
}

void sx_decomposition_step(SxSolver *solver, const SxDecompositionRules *rules, SxBudget budget,
                           SxEvent *event) {
  SxDecomposition *self = (SxDecomposition *)solver;
  SxDualFigures figures = {0};
  if (!self->part && !(sx_solver_arrive(solver, budget) && review(self, rules, &figures)))
    return;
  for (guint64 taken = 0; taken < budget.steps; taken++) {
    if (!self->part)
      begin_part(self, rules, &figures);
    if (!advance_part(self, budget))
      return;
    end_part(self, rules);
    if (event)
      *event = self->event;
    if (!review(self, rules, &figures) || sx_budget_is_late(budget))
      return;
  }
}

void sx_decomposition_unshare(SxSolver *copy) {
  SxDecomposition *self = (SxDecomposition *)copy;
  sx_shared_ref(self->members);
  self->part = self->part ? sx_solver_clone(self->part) : NULL;
}

void sx_decomposition_clear(SxSolver *solver) {
  SxDecomposition *self = (SxDecomposition *)solver;
  g_clear_pointer(&self->part, sx_solver_free);
  sx_shared_unref(self->members);
}
