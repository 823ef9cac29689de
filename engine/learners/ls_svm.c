/* Suykens's least-squares machine: minimise ½‖w‖² + (C/2)·Σe_i² with y_i·f(x_i) = 1 − e_i.
 * That is one linear system, and α_i = C·e_i may have either sign.
 *
 * Step 1 fits the first point of each class, and each later step takes in one more point. A state
 * depends only on the points taken in, so many steps at once cost one solve. */
#include "engine/base/shared.h"
#include "engine/kernels/kernel_loops.h"
#include "engine/learners/least_squares.h"
#include "engine/learners/machine.h"
#include "engine/learners/svm_snapshot.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The share of the tolerance that the system's whole residual may have. */
#define PRECISION 1e-3

static const SxMarkScale residual_scale = {SX_RESIDUAL_SIZES,
                                           {N_("larger: greater residual |e|"), N_("residual")}};
static const SxMarkScale waiting_scale = {SX_TAKEN_IN,
                                          {N_("faint: not taken in yet"), N_("not yet")}};

typedef struct {
  SxStepper stepper;
  const SxProblem *problem;
  const SxGram *gram;
  gsize first_of_other; /* the first point that is not of point 0's class */
  gboolean is_refit;    /* which has no steps worth showing, and takes in all points at once */
  SxPreview preview;

  /* The state. The weights and scores cover all points, and are NULL at step 0. */
  gsize n_taken;
  SxLeastSquaresFit fit;
  const double *scores;

  /* The way to the next. */
  gsize n_wanted;
  SxLeastSquares *system;
  SxLeastSquaresFit next_fit;
  SxSum *sum;
  double *next_scores;
} LsSvm;

extern const SxStepperType sx_ls_svm;

static SxStepper *create(const SxProblem *problem, const SxSnapshot *warm, GError **error) {
  SxKernel kernel = sx_kernel_from_params(&problem->params);
  const SxGram *gram = sx_machine_check_finite_cost(problem, error)
                           ? sx_gram_new(&kernel, problem->points, error)
                           : NULL;
  if (!gram)
    return NULL;
  LsSvm *self = g_new(LsSvm, 1);
  *self = (LsSvm){{&sx_ls_svm}, sx_shared_ref(problem), gram, .is_refit = warm != NULL};
  while (problem->labels[self->first_of_other] == problem->labels[0])
    self->first_of_other++;
  if (warm && warm->n_parts == 0 && warm->notices & SX_NOTICE_RESIDUALS &&
      !(warm->notices & SX_NOTICE_FLAT))
    sx_preview_inherit(&self->preview, problem, warm);
  return &self->stepper;
}

static guint32 point_in_turn(const LsSvm *self, gsize turn) {
  return turn == 1 ? self->first_of_other : turn - (turn > 1 && turn <= self->first_of_other);
}

static void drop_work(LsSvm *self) {
  g_clear_pointer(&self->system, sx_least_squares_free);
  g_clear_pointer(&self->sum, sx_sum_free);
  sx_shared_take(&self->next_scores, NULL);
  sx_shared_take(&self->next_fit.weights, NULL);
  self->n_wanted = 0;
}

static double find_tolerance(const LsSvm *self) {
  return sx_params_get(&self->problem->params, &sx_tolerance_param);
}

static void begin_solve(LsSvm *self, gsize count) {
  drop_work(self);
  self->n_wanted = count;
  g_autofree guint32 *members = g_new(guint32, count);
  sx_autoshared double *signs = sx_shared_array(double, count);
  for (gsize turn = 0; turn < count; turn++) {
    members[turn] = point_in_turn(self, turn);
    signs[turn] = sx_problem_sign(self->problem, members[turn]);
  }
  sx_autoshared const SxGram *part = sx_gram_select(self->gram, members, count);
  self->system =
      sx_least_squares_new(part, signs, sx_params_get(&self->problem->params, &sx_cost_param),
                           PRECISION * find_tolerance(self));
}

static void begin_scoring(LsSvm *self, const SxLeastSquaresFit *fit) {
  const SxPoints *points = self->problem->points;
  double *weights = sx_shared_array(double, points->stride);
  for (gsize turn = 0; turn < self->n_wanted; turn++)
    weights[point_in_turn(self, turn)] = fit->weights[turn];
  self->next_fit = *fit;
  self->next_fit.weights = weights;
  self->next_scores = sx_shared_array(double, points->stride);
  self->sum = sx_gram_multiply(self->gram, weights, self->next_scores);
  g_clear_pointer(&self->system, sx_least_squares_free);
}

static void tell(const LsSvm *self, SxEvent *event) {
  guint32 point = point_in_turn(self, self->n_wanted - 1);
  double sign = sx_problem_sign(self->problem, point);
  *event = (SxEvent){SX_EVENT_TAKEN_IN, 1, {self->problem->ids[point]}};
  if (self->scores)
    sx_numbers_set(&event->numbers, "old_residual",
                   1 - sign * (self->scores[point] + self->fit.bias));
  else
    event->points[event->n_points++] = self->problem->ids[0];
  sx_numbers_set(&event->numbers, "residual",
                 1 - sign * (self->next_scores[point] + self->next_fit.bias));
  sx_numbers_set(&event->numbers, "alpha", sign * self->next_fit.weights[point]);
}

static void step(SxStepper *stepper, SxBudget budget, SxEvent *event) {
  LsSvm *self = (LsSvm *)stepper;
  gsize count = self->problem->points->count;
  gsize wanted =
      self->is_refit ? count : 1 + stepper->steps + MIN(budget.steps, count - 1 - stepper->steps);
  if (wanted != self->n_wanted)
    begin_solve(self, wanted);
  if (self->system) {
    const SxLeastSquaresFit *fit =
        sx_least_squares_advance(self->system, budget, self->problem->pool);
    if (!fit)
      return;
    begin_scoring(self, fit);
  }
  if (!sx_sum_advance(self->sum, budget, self->problem->pool))
    return;
  if (event && !self->is_refit)
    tell(self, event);
  sx_shared_unref(self->fit.weights);
  self->fit = self->next_fit;
  self->next_fit.weights = NULL;
  sx_shared_set(&self->scores, self->next_scores);
  self->n_taken = wanted;
  drop_work(self);
  stepper->steps = self->is_refit ? 1 : wanted - 1;
  gboolean is_sound =
      self->fit.error <=
      (self->fit.gave_up ? find_tolerance(self) : MAX(find_tolerance(self), SX_TOLERABLE_BLUR));
  if (wanted == count)
    stepper->status = is_sound ? SX_STATUS_CONVERGED : SX_STATUS_NOT_CONVERGED;
}

static SxStepper *clone_machine(const SxStepper *stepper) {
  const LsSvm *self = (const LsSvm *)stepper;
  LsSvm *copy = g_new(LsSvm, 1);
  *copy = (LsSvm){*stepper,
                  sx_shared_ref(self->problem),
                  sx_shared_ref(self->gram),
                  self->first_of_other,
                  self->is_refit,
                  self->preview,
                  self->n_taken,
                  self->fit,
                  sx_shared_ref(self->scores)};
  sx_shared_ref(copy->fit.weights);
  sx_preview_unshare(&copy->preview);
  return &copy->stepper;
}

static void add_residuals(const LsSvm *self, SxSnapshot *snapshot) {
  const double *scores = sx_snapshot_array(snapshot, SX_SCORES);
  double *alphas = sx_snapshot_add_array(snapshot, SX_ALPHAS),
         *shares = sx_snapshot_add_array(snapshot, SX_SHARES);
  double *sizes = sx_snapshot_add_array(snapshot, SX_RESIDUAL_SIZES);
  double *taken = self->n_taken < self->problem->points->count
                      ? sx_snapshot_add_array(snapshot, SX_TAKEN_IN)
                      : NULL;
  double squares = 0, total = 0;
  for (gsize turn = 0; turn < self->n_taken; turn++) {
    guint32 i = point_in_turn(self, turn);
    double sign = sx_problem_sign(self->problem, i);
    alphas[i] = shares[i] = sign * self->fit.weights[i];
    sizes[i] = fabs(sign - scores[i]);
    total += alphas[i];
    squares += sizes[i] * sizes[i];
    if (taken)
      taken[i] = 1;
  }
  snapshot->sizes = &residual_scale;
  snapshot->opacities = taken ? &waiting_scale : NULL;
  sx_numbers_set(&snapshot->scalars, SX_RMS_RESIDUAL, sqrt(squares / self->n_taken));
  /* Σα − ½‖w‖² − Σα²/2C, at its maximum. */
  sx_numbers_set(&snapshot->scalars, SX_DUAL_OBJECTIVE, total / 2);
  if (!self->gram->kernel.indefinite)
    sx_numbers_set(
        &snapshot->scalars, SX_PRIMAL_OBJECTIVE,
        (self->fit.norm_squared + squares * sx_params_get(&self->problem->params, &sx_cost_param)) /
            2);
}

static void describe(const LsSvm *self, SxSnapshot *snapshot) {
  const SxLeastSquaresFit *fit = &self->fit;
  SxRange range = sx_kernel_loops()->find_range(self->scores, self->problem->points->count);
  /* With a tiny C the scores are tiny, and yet they have a boundary. */
  double mass = 0;
  for (gsize i = 0; i < self->problem->points->count; i++)
    mass += fabs(fit->weights[i]);
  gboolean is_flat = range.high - range.low <=
                     MIN(4 * DBL_EPSILON * mass * self->gram->largest, SX_TOLERABLE_BLUR);
  sx_svm_describe_model(
      snapshot, self->gram,
      &(SxSvmReading){fit->weights, self->scores, fit->bias, 1, 1, fit->norm_squared, is_flat});
  add_residuals(self, snapshot);
  if (fit->error > find_tolerance(self))
    snapshot->notices |=
        fit->gave_up ? SX_NOTICE_ITERATION_LIMIT : sx_svm_blame_rounding(self->gram);
}

static const SxSnapshot *take_snapshot(SxStepper *stepper) {
  const LsSvm *self = (const LsSvm *)stepper;
  SxSnapshot *snapshot = sx_snapshot_new(self->problem, stepper->status, stepper->steps);
  if (self->scores)
    describe(self, snapshot);
  else if (self->preview.predictor)
    sx_preview_describe(&self->preview, snapshot);
  else
    sx_svm_describe_blank(snapshot, self->gram);
  snapshot->notices |= SX_NOTICE_RESIDUALS;
  return snapshot;
}

static void free_machine(SxStepper *stepper) {
  LsSvm *self = (LsSvm *)stepper;
  drop_work(self);
  sx_preview_clear(&self->preview);
  sx_shared_unref(self->fit.weights);
  sx_shared_unref(self->scores);
  sx_shared_unref(self->gram);
  sx_shared_unref(self->problem);
  g_free(self);
}

const SxStepperType sx_ls_svm = {
    .about = {"ls-svm", N_("Least-squares SVM"), N_("Pulls f towards ±1 at every point"),
              (const SxParamSpec *const[]){&sx_kernel_param, &sx_cost_param, &sx_tolerance_param,
                                           NULL},
              .under_more = TRUE},
    .create = create,
    .step = step,
    .clone = clone_machine,
    .snapshot = take_snapshot,
    .free = free_machine,
};
