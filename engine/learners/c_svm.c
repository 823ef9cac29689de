/* The soft-margin machine: minimise ½‖w‖² + C·Σξ_i with y_i·f(x_i) ≥ 1 − ξ_i and ξ_i ≥ 0.
 * It is the general dual with p_i = 1, C_i = C and Σ y_i·a_i = 0. */
#include "engine/base/shared.h"
#include "engine/learners/learner.h"
#include "engine/model/expansion.h"
#include "engine/solvers/solver.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const SxParamSpec cost_param = {
    .id = "C",
    .label = "C",
    .help = N_("The price of a point inside the margin or on the wrong side"),
    .flags = SX_PARAM_LOGARITHMIC,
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
  SxSolver *solver;
} Machine;

extern const SxStepperType sx_c_svm;

static double *recall(const SxProblem *problem, const SxSnapshot *warm, double cost) {
  const double *alphas = warm ? sx_snapshot_array(warm, SX_ALPHAS) : NULL;
  if (!alphas)
    return NULL;
  const SxProblem *old = warm->problem;
  double *c = sx_shared_array(double, problem->points->stride), sums[2] = {0};
  for (gsize i = 0, k = 0; i < problem->points->count; i++) {
    while (k < old->points->count && old->ids[k] < problem->ids[i])
      k++;
    if (k < old->points->count && old->ids[k] == problem->ids[i] &&
        old->labels[k] == problem->labels[i])
      sums[problem->labels[i]] += c[i] = CLAMP(alphas[k], 0, cost);
  }
  for (gsize i = 0; i < problem->points->count; i++) {
    guint8 label = problem->labels[i];
    double cut = CLAMP(sums[label] - sums[!label], 0, c[i]);
    sums[label] -= cut;
    c[i] = sx_problem_sign(problem, i) * (c[i] - cut);
  }
  return c;
}

static SxStepper *create(const SxProblem *problem, const SxSnapshot *warm, GError **error) {
  const SxParams *params = &problem->params;
  SxKernel kernel = sx_kernel_from_params(params);
  sx_autoshared const SxGram *gram = sx_gram_new(&kernel, problem->points, error);
  if (!gram)
    return NULL;
  double cost = sx_params_get(params, &cost_param);
  sx_autoshared SxDual *dual = sx_dual_new(gram, 1, problem->pool);
  dual->tolerance = sx_params_get(params, &sx_tolerance_param);
  dual->max_steps = (guint64)sx_params_get(params, &sx_solver_steps_param);
  for (gsize i = 0; i < dual->count; i++)
    sx_dual_set_point(dual, i, sx_problem_sign(problem, i), 1, cost);

  sx_autoshared double *start = kernel.indefinite ? NULL : recall(problem, warm, cost);
  Machine *self = g_new0(Machine, 1);
  self->stepper.type = &sx_c_svm;
  self->problem = sx_shared_ref(problem);
  self->solver = sx_solver_new(sx_params_get_choice(params, &sx_solver_param), dual, start, NULL);
  return &self->stepper;
}

static void step(SxStepper *stepper, SxBudget budget, SxEvent *event) {
  const Machine *self = (const Machine *)stepper;
  SxSolver *solver = self->solver;
  sx_solver_step(solver, budget, event);
  for (guint i = 0; event && solver->steps > stepper->steps && i < event->n_points; i++)
    event->points[i] = self->problem->ids[event->points[i]];
  stepper->steps = solver->steps;
  if (solver->outcome == SX_SOLVER_RUNNING)
    return;
  double violation =
      sx_dual_measure(solver->dual, solver->coefficients, solver->residuals).violation;
  gboolean close = solver->outcome == SX_SOLVER_ROUNDING && violation < 0.01;
  stepper->status =
      solver->outcome == SX_SOLVER_OPTIMAL || close ? SX_STATUS_CONVERGED : SX_STATUS_NOT_CONVERGED;
}

static SxStepper *clone_machine(const SxStepper *stepper) {
  Machine *copy = g_memdup2(stepper, sizeof *copy);
  sx_shared_ref(copy->problem);
  copy->solver = sx_solver_clone(copy->solver);
  return &copy->stepper;
}

static const SxPredictor *make_predictor(const SxSolver *solver, gboolean flat, double bias) {
  const SxGram *gram = solver->dual->gram;
  g_autofree guint32 *rows = g_new(guint32, gram->points->count);
  double *weights = sx_shared_array(double, gram->points->stride);
  gsize count = 0;
  for (gsize i = 0; !flat && i < gram->points->count; i++) {
    rows[count] = i;
    weights[count] = solver->coefficients[i];
    count += solver->coefficients[i] != 0;
  }
  const SxPredictor *predictor =
      sx_expansion_new(&gram->kernel, sx_points_select(gram->points, rows, count), weights, bias);
  g_autofree double *w = g_new(double, gram->points->dimensions);
  if (sx_expansion_get_normal(sx_expansion_of(predictor), w))
    sx_shared_take(&predictor, sx_expansion_new_linear(w, gram->points->dimensions, bias));
  return predictor;
}

static const SxSnapshot *take_snapshot(SxStepper *stepper) {
  const Machine *self = (const Machine *)stepper;
  SxSolver *solver = self->solver;
  const SxDual *dual = solver->dual;
  sx_solver_arrive(solver, SX_UNLIMITED);
  SxDualFigures figures = sx_dual_measure(dual, solver->coefficients, solver->residuals);
  SxSnapshot *snapshot = sx_snapshot_new(self->problem, stepper->status, stepper->steps);
  double *scores = sx_snapshot_add_array(snapshot, SX_SCORES);
  double *alphas = sx_snapshot_add_array(snapshot, SX_ALPHAS);
  double *support = sx_snapshot_add_array(snapshot, SX_SUPPORT);
  double low = INFINITY, high = -INFINITY, primal = figures.norm_squared / 2;
  for (gsize i = 0; i < dual->count; i++) {
    double c = solver->coefficients[i];
    scores[i] = dual->targets[i] - solver->residuals[i] + figures.biases[0];
    alphas[i] = fabs(c);
    support[i] = c == 0                        ? SX_SUPPORT_NONE
                 : sx_dual_is_free(dual, i, c) ? SX_SUPPORT_FREE
                                               : SX_SUPPORT_BOUNDED;
    low = MIN(low, scores[i]);
    high = MAX(high, scores[i]);
    primal += (dual->upper[i] - dual->lower[i]) * MAX(0, 1 - dual->targets[i] * scores[i]);
  }
  gboolean flat = high - low <= 4 * figures.rounding;
  for (gsize i = 0; flat && i < dual->count; i++)
    scores[i] = figures.biases[0];
  snapshot->predictor = make_predictor(solver, flat, figures.biases[0]);
  sx_numbers_set(&snapshot->scalars, SX_DUAL_OBJECTIVE, figures.objective);
  if (primal > 0)
    sx_numbers_set(&snapshot->scalars, SX_DUALITY_GAP, MAX(0, 1 - figures.objective / primal));
  if (!flat && figures.norm_squared > 0)
    sx_numbers_set(&snapshot->scalars, SX_MARGIN_WIDTH, 2 / sqrt(figures.norm_squared));
  sx_numbers_set(&snapshot->scalars, SX_MARGIN_LEVEL, 1);
  if (flat)
    snapshot->notices |= SX_NOTICE_FLAT;
  if (dual->gram->kernel.indefinite)
    snapshot->notices |= SX_NOTICE_LOCAL_OPTIMUM;
  if (solver->outcome == SX_SOLVER_STEP_LIMIT)
    snapshot->notices |= SX_NOTICE_STEP_LIMIT;
  if (solver->outcome == SX_SOLVER_ROUNDING)
    snapshot->notices |= SX_NOTICE_ROUNDING;
  if (stepper->status == SX_STATUS_NOT_CONVERGED && dual->gram->largest > 1e6)
    snapshot->notices |= SX_NOTICE_NEEDS_SCALING;
  return snapshot;
}

static void free_machine(SxStepper *stepper) {
  Machine *self = (Machine *)stepper;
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
