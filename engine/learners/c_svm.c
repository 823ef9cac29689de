/* The soft-margin machine: minimise ½‖w‖² + C·Σξ_i with y_i·f(x_i) ≥ 1 − ξ_i and ξ_i ≥ 0.
 * It is the general dual with p_i = 1, C_i = C and Σ y_i·a_i = 0.
 *
 * C = ∞ is the hard margin. Its dual has no maximum unless the classes are separable, so that is
 * settled first. */
#include "engine/base/shared.h"
#include "engine/learners/learner.h"
#include "engine/learners/preview.h"
#include "engine/learners/separation.h"
#include "engine/learners/svm_snapshot.h"
#include "engine/learners/svm_start.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The violation at a = 0. A state with more has thrown f far off. */
#define BLANK_VIOLATION 2

/* Over the largest kernel value, this stands in for C = ∞: rounding swamps f before a multiplier
 * gets there, and nothing can overflow. */
#define ENDLESS_COST 1e15

static const SxParamSpec cost_param = {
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

typedef struct {
  SxStepper stepper;
  const SxProblem *problem;
  double cost; /* finite */
  gboolean is_hard;
  SxSeparation separation;
  SxSolver *solver;
  SxPreview preview;
} Machine;

extern const SxStepperType sx_c_svm;

static SxStepper *create(const SxProblem *problem, const SxSnapshot *warm, GError **error) {
  const SxParams *params = &problem->params;
  SxKernel kernel = sx_kernel_from_params(params);
  sx_autoshared const SxGram *gram = sx_gram_new(&kernel, problem->points, error);
  if (!gram)
    return NULL;
  Machine *self = g_new(Machine, 1);
  *self = (Machine){{&sx_c_svm}, sx_shared_ref(problem), sx_params_get(params, &cost_param)};
  self->is_hard = isinf(self->cost);
  if (self->is_hard) {
    self->cost = ENDLESS_COST / MAX(gram->largest, 1e-100);
    self->separation = sx_separation_begin(problem, &kernel);
  }
  sx_autoshared SxDual *dual = sx_dual_new(gram, 1, problem->pool);
  sx_solver_configure(dual, params);
  for (gsize i = 0; i < dual->count; i++)
    sx_dual_set_point(dual, i, 2.0 * problem->labels[i] - 1, 1, self->cost);

  gboolean is_own = warm && warm->n_parts == 0 &&
                    sx_params_get_choice(&warm->problem->params, &sx_learner_param) == &sx_c_svm;
  if (is_own && !(warm->notices & SX_NOTICE_FLAT))
    sx_preview_inherit(&self->preview, problem, warm);
  /* Among several local optima, history must not choose. */
  SxStart start = warm && !kernel.indefinite
                      ? sx_svm_recall(problem, dual, self->cost, warm, is_own ? warm->memo : NULL)
                      : (SxStart){0};
  self->solver = sx_solver_new(sx_params_get_choice(params, &sx_solver_param), dual, start);
  return &self->stepper;
}

/* Returns whether the solver may go on. Where it never may, it is left with nothing learned. */
static gboolean settle_separation(Machine *self, SxBudget budget) {
  sx_separation_advance(&self->separation, budget.deadline);
  if (self->separation.verdict != SX_SEPARATION_IMPOSSIBLE)
    return self->separation.verdict != SX_SEPARATION_PENDING;
  SxSolver *blank = sx_solver_new(self->solver->type, self->solver->dual, (SxStart){0});
  sx_solver_free(self->solver);
  self->solver = blank;
  self->stepper.status = SX_STATUS_NOT_SEPARABLE;
  return FALSE;
}

static void step(SxStepper *stepper, SxBudget budget, SxEvent *event) {
  Machine *self = (Machine *)stepper;
  if (self->is_hard && !settle_separation(self, budget))
    return;
  SxSolver *solver = self->solver;
  /* Only a fit that is paused by the clock has anyone waiting for a picture. */
  if (budget.deadline != SX_NO_DEADLINE && !sx_preview_advance(&self->preview, solver, budget))
    return;
  if (event)
    *event = (SxEvent){0};
  sx_solver_step(solver, budget, event);
  for (guint i = 0; event && i < event->n_points; i++)
    event->points[i] = self->problem->ids[event->points[i]];
  stepper->steps = solver->steps;
  stepper->status = sx_svm_status(solver);
  if (stepper->status == SX_STATUS_NOT_CONVERGED &&
      self->separation.verdict == SX_SEPARATION_UNKNOWN)
    stepper->status = SX_STATUS_UNDECIDED;
}

static SxStepper *clone_machine(const SxStepper *stepper) {
  Machine *copy = g_memdup2(stepper, sizeof *copy);
  sx_shared_ref(copy->problem);
  copy->solver = sx_solver_clone(copy->solver);
  sx_separation_unshare(&copy->separation);
  sx_preview_unshare(&copy->preview);
  return &copy->stepper;
}

/* A solver whose steps are worth watching is shown as it is, once it has its start. */
static gboolean shows_preview(const Machine *self, const SxDualFigures *figures) {
  const SxSolver *solver = self->solver;
  return self->preview.predictor && self->stepper.status == SX_STATUS_RUNNING &&
         (solver->is_waiting ||
          (solver->type->about.replayed_as && figures->violation >= BLANK_VIOLATION));
}

static const SxSnapshot *take_snapshot(SxStepper *stepper) {
  const Machine *self = (const Machine *)stepper;
  const SxSolver *solver = self->solver;
  SxDualFigures figures = sx_dual_measure(solver->dual, solver->coefficients, solver->residuals);
  SxSnapshot *snapshot = sx_snapshot_new(self->problem, stepper->status, stepper->steps);
  if (shows_preview(self, &figures))
    sx_preview_describe(&self->preview, snapshot);
  else
    sx_svm_describe(snapshot, solver, &figures, self->cost);
  snapshot->memo = sx_svm_remember(solver, self->cost);
  return snapshot;
}

static void free_machine(SxStepper *stepper) {
  Machine *self = (Machine *)stepper;
  sx_separation_clear(&self->separation);
  sx_preview_clear(&self->preview);
  sx_solver_free(self->solver);
  sx_shared_unref(self->problem);
  g_free(self);
}

const SxStepperType sx_c_svm = {
    .about = {"c-svm", N_("SVM"), N_("Finds the widest margin, at a price C for each violation"),
              (const SxParamSpec *const[]){&sx_kernel_param, &cost_param, &sx_solver_param,
                                           &sx_tolerance_param, &sx_solver_steps_param, NULL}},
    .create = create,
    .step = step,
    .clone = clone_machine,
    .snapshot = take_snapshot,
    .free = free_machine,
};
