#include "engine/learners/machine.h"

#include "engine/base/error.h"
#include "engine/base/shared.h"
#include "engine/learners/learner.h"
#include "engine/learners/svm_method.h"
#include "engine/learners/svm_snapshot.h"
#include "engine/learners/svm_start.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The violation at a = 0. A state with more has thrown f far off. */
#define BLANK_VIOLATION 2

/* Over the largest kernel value, this stands in for C = ∞: rounding swamps f before a multiplier
 * gets there, and nothing can overflow. */
#define ENDLESS_COST 1e15

/* The most that a new machine spends on a class's mean, as sx_sum_cost() counts it. */
#define MOST_WORK_AT_ONCE 5e6

const SxParamSpec sx_cost_param = {
    .id = "C",
    .label = "C",
    .help = N_("The price of a point inside the margin or on the wrong side"),
    .flags = SX_PARAM_LOGARITHMIC | SX_PARAM_ALLOWS_INFINITY,
    .fallback = 1,
    .minimum = 1e-12,
    .maximum = 1e12,
    .slider_minimum = 1e-3,
    .slider_maximum = 1e6,
    .low_word = N_("soft"),
    .high_word = N_("hard"),
};

static const SxFormulation *formulation_of(const SxProblem *problem) {
  return sx_params_get_choice(&problem->params, &sx_learner_param);
}

gboolean sx_machine_check_finite_cost(const SxProblem *problem, GError **error) {
  if (isfinite(sx_params_get(&problem->params, &sx_cost_param)))
    return TRUE;
  const SxDescriptor *learner = sx_params_get_choice(&problem->params, &sx_learner_param);
  g_set_error(error, SX_ERROR, SX_ERROR_PARAMETER, _("%s needs a finite C"), _(learner->title));
  return FALSE;
}

void sx_machine_give_up(SxMachine *machine, SxNotices reason) {
  machine->stepper.status = SX_STATUS_NOT_CONVERGED;
  machine->notices |= reason;
}

SxDual *sx_machine_pose_margin(SxMachine *machine, double cost, const double *shares) {
  const SxProblem *problem = machine->problem;
  if (isinf(cost)) {
    machine->notices |= SX_NOTICE_HARD_MARGIN;
    cost = ENDLESS_COST / MAX(machine->gram->largest, 1e-100);
    shares = NULL;
    machine->separation = sx_separation_begin(problem, &machine->gram->kernel);
  }
  machine->notices |= shares ? SX_NOTICE_OWN_BOUNDS : 0;
  machine->cost = cost;
  SxDual *dual = sx_dual_new(machine->gram, 1, problem->pool);
  for (gsize i = 0; i < dual->count; i++)
    sx_dual_set_point(dual, i, 2.0 * problem->labels[i] - 1, 1, shares ? cost * shares[i] : cost);
  return dual;
}

void sx_machine_describe_margin(const SxMachine *machine, const SxDualFigures *figures,
                                SxSnapshot *snapshot) {
  sx_svm_describe(snapshot, machine->solver, figures);
}

static gboolean is_own(const SxMachine *self, const SxSnapshot *warm) {
  return warm && warm->n_parts == 0 &&
         formulation_of(warm->problem) == formulation_of(self->problem);
}

static gboolean begin_solving(SxMachine *self, GError **error) {
  const SxProblem *problem = self->problem;
  sx_autoshared SxDual *dual = formulation_of(problem)->pose(self, error);
  sx_autoshared const SxSnapshot *warm = g_steal_pointer(&self->warm);
  if (!dual)
    return FALSE;
  sx_solver_configure(dual, &problem->params);
  if (formulation_of(problem)->begins_roughly)
    dual->gap_tolerance = INFINITY;
  SxStart start =
      warm ? sx_svm_recall(problem, dual, self->cost, warm, is_own(self, warm) ? warm->memo : NULL)
           : (SxStart){0};
  self->solver =
      sx_solver_new(sx_params_get_choice(&problem->params, &sx_solver_param), dual, start);
  return TRUE;
}

static gboolean is_prepared(SxMachine *self, SxBudget budget, double most_work) {
  const SxFormulation *formulation = formulation_of(self->problem);
  return !formulation->needs_means || !formulation->needs_means(self) ||
         sx_class_means_advance(&self->means, self->problem, self->gram, budget, most_work);
}

SxStepper *sx_machine_create(const SxProblem *problem, const SxSnapshot *warm, GError **error) {
  SxKernel kernel = sx_kernel_from_params(&problem->params);
  const SxGram *gram = sx_gram_new(&kernel, problem->points, error);
  if (!gram)
    return NULL;
  SxMachine *self = g_new(SxMachine, 1);
  *self = (SxMachine){{&formulation_of(problem)->learner}, sx_shared_ref(problem), gram};
  if (is_own(self, warm) && !(warm->notices & SX_NOTICE_FLAT))
    sx_preview_inherit(&self->preview, problem, warm);
  /* Among several local optima, history must not choose. */
  if (!kernel.indefinite && sx_svm_may_start_warm(&problem->params))
    self->warm = sx_shared_ref(warm);
  if (!is_prepared(self, SX_UNLIMITED, MOST_WORK_AT_ONCE) || begin_solving(self, error))
    return &self->stepper;
  sx_machine_free(&self->stepper);
  return NULL;
}

/* Returns whether the solver may go on. Where it never may, it is left with nothing learned. */
static gboolean settle_separation(SxMachine *self, SxBudget budget) {
  sx_separation_advance(&self->separation, budget.deadline);
  if (self->separation.verdict != SX_SEPARATION_IMPOSSIBLE)
    return self->separation.verdict != SX_SEPARATION_PENDING;
  SxSolver *blank = sx_solver_new(self->solver->type, self->solver->dual, (SxStart){0});
  sx_solver_free(self->solver);
  self->solver = blank;
  self->stepper.status = SX_STATUS_NOT_SEPARABLE;
  self->notices |= SX_NOTICE_NO_SEPARATOR;
  return FALSE;
}

/* Returns whether there is a solver that may go on. */
static gboolean get_ready(SxMachine *self, SxBudget budget) {
  if (!self->solver && is_prepared(self, budget, INFINITY) && !begin_solving(self, NULL))
    sx_machine_give_up(self, 0);
  if (!self->solver || (self->notices & SX_NOTICE_HARD_MARGIN && !settle_separation(self, budget)))
    return FALSE;
  /* Only a fit that is paused by the clock has anyone waiting for a picture, and only a single
   * solve sketches f itself. */
  return budget.deadline == SX_NO_DEADLINE || formulation_of(self->problem)->resume ||
         sx_preview_advance(&self->preview, self->solver, budget);
}

/* Hands a finished solver's state to the next of its chain, if there is one. */
static void continue_chain(SxMachine *self) {
  const SxFormulation *formulation = formulation_of(self->problem);
  SxSolver *done = self->solver;
  if (!formulation->resume ||
      (done->outcome != SX_SOLVER_OPTIMAL && done->outcome != SX_SOLVER_ROUNDING))
    return;
  sx_svm_sweep_dust(done);
  SxDualFigures figures = sx_solver_measure(done);
  sx_autoshared SxDual *next = sx_svm_copy_dual(done->dual);
  if (!formulation->resume(self, &figures, next))
    return;
  next->max_steps -= MIN(done->steps, next->max_steps);
  self->solver = sx_solver_new(done->type, next, sx_svm_carry_on(done, next));
  self->solver->evaluations = done->evaluations;
  self->solver->started_warm = done->started_warm;
  self->earlier_steps += done->steps;
  self->stepper.status = SX_STATUS_RUNNING;
  sx_solver_free(done);
}

static void retell(const SxMachine *self, SxEvent *event) {
  for (guint i = 0; i < event->n_points; i++)
    event->points[i] = self->problem->ids[event->points[i]];
  if (!formulation_of(self->problem)->retell)
    return;
  SxDualFigures figures = sx_solver_measure(self->solver);
  formulation_of(self->problem)->retell(self, &figures, event);
}

void sx_machine_step(SxStepper *stepper, SxBudget budget, SxEvent *event) {
  SxMachine *self = (SxMachine *)stepper;
  if (!get_ready(self, budget))
    return;
  if (event)
    *event = (SxEvent){0};
  do {
    const SxSolver *solver = self->solver;
    guint64 before = solver->steps;
    sx_solver_step(self->solver, budget, event);
    budget.steps -= solver->steps - before;
    stepper->steps = self->earlier_steps + solver->steps;
    stepper->status = sx_svm_status(solver);
    if (stepper->status == SX_STATUS_RUNNING)
      break;
    continue_chain(self);
  } while (stepper->status == SX_STATUS_RUNNING && budget.steps > 0 && !sx_budget_is_late(budget));
  if (event)
    retell(self, event);
  if (stepper->status == SX_STATUS_NOT_CONVERGED &&
      self->separation.verdict == SX_SEPARATION_UNKNOWN)
    stepper->status = SX_STATUS_UNDECIDED;
}

SxStepper *sx_machine_clone(const SxStepper *stepper) {
  SxMachine *copy = g_memdup2(stepper, sizeof *copy);
  sx_shared_ref(copy->problem);
  sx_shared_ref(copy->gram);
  sx_shared_ref(copy->facts);
  sx_shared_ref(copy->warm);
  copy->solver = copy->solver ? sx_solver_clone(copy->solver) : NULL;
  sx_class_means_unshare(&copy->means);
  sx_separation_unshare(&copy->separation);
  sx_preview_unshare(&copy->preview);
  return &copy->stepper;
}

/* A solver whose steps are worth watching is shown as it is, once it has its start. */
static gboolean shows_preview(const SxMachine *self, const SxDualFigures *figures) {
  const SxSolver *solver = self->solver;
  return self->preview.predictor && self->stepper.status == SX_STATUS_RUNNING &&
         (!solver || solver->is_waiting ||
          (solver->type->about.replayed_as && figures->violation >= BLANK_VIOLATION));
}

const SxSnapshot *sx_machine_snapshot(SxStepper *stepper) {
  const SxMachine *self = (const SxMachine *)stepper;
  const SxSolver *solver = self->solver;
  SxDualFigures figures = solver ? sx_solver_measure(solver) : (SxDualFigures){0};
  SxSnapshot *snapshot = sx_snapshot_new(self->problem, stepper->status, stepper->steps);
  if (shows_preview(self, &figures)) {
    sx_preview_describe(&self->preview, snapshot);
  } else if (solver) {
    sx_svm_describe_method(snapshot, solver);
    formulation_of(self->problem)->describe(self, &figures, snapshot);
  } else {
    sx_svm_describe_blank(snapshot, self->gram);
  }
  snapshot->notices |= self->notices;
  snapshot->memo = solver ? sx_svm_remember(solver, &figures, self->cost) : NULL;
  return snapshot;
}

void sx_machine_free(SxStepper *stepper) {
  SxMachine *self = (SxMachine *)stepper;
  sx_separation_clear(&self->separation);
  sx_preview_clear(&self->preview);
  g_clear_pointer(&self->solver, sx_solver_free);
  sx_class_means_clear(&self->means);
  sx_shared_unref(self->warm);
  sx_shared_unref(self->facts);
  sx_shared_unref(self->gram);
  sx_shared_unref(self->problem);
  g_free(self);
}
