/* The dual form, f(x) = Σ α_j·y_j·K(x_j, x) + b. A mistake at point i sets α_i += η and
 * b += η·y_i. Of the line it uses only b. */
#include "engine/base/shared.h"
#include "engine/learners/perceptron.h"
#include "engine/model/expansion.h"

#include <glib/gi18n-lib.h>

/* Arrays in `own`, each as long as the points' stride. */
typedef enum {
  COUNTS, /* of each point's mistakes */
  SUMS,   /* f − b */
  COLUMN,
  N_ARRAYS,
} Array;

extern const SxStepperType sx_kernel_perceptron;

static const SxMarkScale sizes = {SX_ALPHAS, {N_("size shows α"), "α"}};

static double *array_of(const SxPerceptron *self, Array array) {
  return self->own + array * self->problem->points->stride;
}

static double bias_of(const SxPerceptron *self) {
  return self->line[self->problem->points->dimensions];
}

static gboolean seek(SxPerceptron *self) {
  const SxProblem *problem = self->problem;
  const double *sums = array_of(self, SUMS), bias = bias_of(self);
  for (; self->position < problem->points->count; self->position++) {
    gsize point = sx_perceptron_point(self);
    if (self->signs[point] * (sums[point] + bias) <= 0)
      return TRUE;
  }
  return FALSE;
}

static void update(SxPerceptron *self, SxEvent *event) {
  const SxPoints *points = self->problem->points;
  gsize point = sx_perceptron_point(self), count = points->count;
  double *sums = array_of(self, SUMS), *column = array_of(self, COLUMN);
  double sign = sx_problem_sign(self->problem, point), score = sums[point] + bias_of(self);
  sx_gram_column(self->gram, point, column);
#pragma omp simd
  for (gsize i = 0; i < count; i++)
    sums[i] += sign * column[i];
  self->line[points->dimensions] += sign;
  array_of(self, COUNTS)[point]++;
  self->work += count * points->dimensions;
  if (!event)
    return;
  *event = (SxEvent){SX_EVENT_DUAL_MISTAKE, 1, {self->problem->ids[point]}};
  sx_numbers_set(&event->numbers, "score", self->gain * score);
  sx_numbers_set(&event->numbers, "sign", sign);
  sx_numbers_set(&event->numbers, "alpha", self->gain * array_of(self, COUNTS)[point]);
  sx_perceptron_tell_move(self, NULL, 0, event);
}

static void describe(const SxPerceptron *self, SxSnapshot *snapshot, double *scores) {
  const SxProblem *problem = self->problem;
  const double *sums = array_of(self, SUMS);
  double *alphas = sx_snapshot_add_array(snapshot, SX_ALPHAS);
  sx_autoshared double *coefficients = sx_shared_array(double, problem->points->stride);
  for (gsize i = 0; i < problem->points->count; i++) {
    alphas[i] = self->gain * array_of(self, COUNTS)[i];
    coefficients[i] = sx_problem_sign(problem, i) * alphas[i];
    scores[i] = sums[i] + bias_of(self);
  }
  const double *weights = NULL;
  const SxPoints *centres = sx_gram_gather(self->gram, coefficients, &weights);
  snapshot->predictor =
      sx_expansion_new(&self->gram->kernel, centres, weights, self->gain * bias_of(self));
  snapshot->sizes = &sizes;

  /* ‖w‖² is the coefficients times these sums. */
  gboolean is_flat = TRUE;
  for (gsize i = 0; i < problem->points->count && is_flat; i++)
    is_flat = sums[i] == 0;
  snapshot->notices |= is_flat ? SX_NOTICE_FLAT : 0;
}

static const SxPerceptronRule rule = {&sx_kernel_perceptron, seek, update, describe};

static SxStepper *create(const SxProblem *problem, const SxSnapshot *warm, GError **error) {
  SxKernel kernel = sx_kernel_from_params(&problem->params);
  sx_autoshared const SxGram *gram = sx_gram_new(&kernel, problem->points, error);
  return gram
             ? &sx_perceptron_new(&rule, problem, gram, N_ARRAYS * problem->points->stride)->stepper
             : NULL;
}

const SxStepperType sx_kernel_perceptron = {
    .about = {"kernel-perceptron", N_("Kernel perceptron"),
              N_("Raises a point’s weight α after each mistake"),
              (const SxParamSpec *const[]){&sx_kernel_param, &sx_perceptron_rate_param,
                                           &sx_perceptron_order_param, &sx_perceptron_steps_param,
                                           NULL},
              .under_more = TRUE},
    .create = create,
    SX_PERCEPTRON_METHODS,
};
