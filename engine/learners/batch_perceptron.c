/* Gradient descent on the loss E = −Σ y·f(x) over all mistakes: w += η·Σ y·x and b += η·Σ y.
 * Each pass is one step. */
#include "engine/learners/perceptron.h"

#include <glib/gi18n-lib.h>

extern const SxStepperType sx_batch_perceptron;

/* Leaves in `own` the y of each mistake, and zero for the other points. */
static gboolean seek(SxPerceptron *self) {
  const SxPoints *points = self->problem->points;
  const double *signs = self->signs;
  double *values = self->own, n_mistakes = 0;
  sx_perceptron_score(points, self->line, values);
#pragma omp simd reduction(+ : n_mistakes)
  for (gsize i = 0; i < points->count; i++) {
    double is_mistake = signs[i] * values[i] <= 0 ? 1.0 : 0.0;
    values[i] = is_mistake * signs[i];
    n_mistakes += is_mistake;
  }
  gboolean any = n_mistakes > 0;
  self->work += points->count * points->dimensions;
  self->position = points->count - any;
  return any;
}

static void tell(const SxPerceptron *self, const double *sums, SxEvent *event) {
  const SxPoints *points = self->problem->points;
  *event = (SxEvent){SX_EVENT_GRADIENT};
  guint count = 0;
  for (gsize i = 0; i < points->count; i++)
    if (self->own[i] != 0 && count++ < SX_MAX_EVENT_POINTS)
      event->points[count - 1] = self->problem->ids[i];
  event->n_points = count <= SX_MAX_EVENT_POINTS ? count : 0;
  sx_numbers_set(&event->numbers, "mistakes", count);
  sx_numbers_set(&event->numbers, "sign", sums[points->dimensions]);
  sx_perceptron_tell_move(self, sums, 1, event);
}

static void update(SxPerceptron *self, SxEvent *event) {
  const SxPoints *points = self->problem->points;
  g_autofree double *sums = g_new(double, points->dimensions + 1);
  for (gsize feature = 0; feature <= points->dimensions; feature++) {
    const double *values = feature < points->dimensions ? sx_points_feature(points, feature) : NULL;
    double sum = 0;
    for (gsize i = 0; i < points->count; i++)
      sum += self->own[i] * (values ? values[i] : 1);
    sums[feature] = sum;
    self->line[feature] += self->stride * sum;
  }
  if (event)
    tell(self, sums, event);
}

static const SxPerceptronRule rule = {&sx_batch_perceptron, seek, update,
                                      sx_perceptron_describe_line, .takes_all_mistakes = TRUE};

static SxStepper *create(const SxProblem *problem, const SxSnapshot *warm, GError **error) {
  return sx_perceptron_check_start(problem, error)
             ? &sx_perceptron_new(&rule, problem, NULL, problem->points->count)->stepper
             : NULL;
}

const SxStepperType sx_batch_perceptron = {
    .about = {"batch-perceptron", N_("Batch perceptron"),
              N_("Moves the line by all its mistakes at once"),
              (const SxParamSpec *const[]){&sx_perceptron_rate_param, &sx_perceptron_start_param,
                                           &sx_many_solutions_param, &sx_perceptron_steps_param,
                                           NULL},
              .under_more = TRUE},
    .create = create,
    SX_PERCEPTRON_METHODS,
};
