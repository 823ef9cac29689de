/* Rosenblatt's perceptron, f(x) = w·x + b, from w = 0 and b = 0. A step finds the next point with
 * y·f(x) ≤ 0 and sets w += η·y·x, b += η·y. It has converged after a clean pass. */
#include "engine/base/random.h"
#include "engine/base/shared.h"
#include "engine/learners/learner.h"
#include "engine/model/expansion.h"

#include <glib/gi18n-lib.h>

/* Coordinates read between looks at the clock. */
#define WORK_PER_CHECK 20000

static const SxDescriptor cyclic = {"cyclic", N_("Cyclic"), N_("Visit the points in their order")};
static const SxDescriptor shuffled = {"random", N_("Random"),
                                      N_("Visit the points in a new order on each pass"),
                                      (const SxParamSpec *const[]){&sx_seed_param, NULL}};

static const SxParamSpec order_param = {
    .id = "order",
    .label = N_("Order"),
    .help = N_("The order in which points are checked for mistakes"),
    .kind = SX_PARAM_CHOICE,
    .choices = (const SxDescriptor *const[]){&cyclic, &shuffled, NULL},
};

static const SxParamSpec rate_param = {
    .id = "rate",
    .label = "η",
    .help = N_("The learning rate. From a zero start it only rescales w and b"),
    .flags = SX_PARAM_LOGARITHMIC,
    .fallback = 1,
    .minimum = 1e-12,
    .maximum = 1e12,
    .slider_minimum = 0.01,
    .slider_maximum = 10,
    .low_word = N_("small"),
    .high_word = N_("large"),
};

static const SxParamSpec max_steps_param = {
    .id = "max-steps",
    .scope = "perceptron",
    .label = N_("Step limit"),
    .help = N_("Stop after this many steps"),
    .kind = SX_PARAM_INTEGER,
    .flags = SX_PARAM_ADVANCED,
    .fallback = 100000,
    .minimum = 1,
    .maximum = 1e15,
};

typedef struct {
  SxStepper stepper;
  const SxProblem *problem;
  /* Accumulated with η = 1 and multiplied when reported, so rounding cannot make η matter. */
  double *w;
  double b;
  guint32 *order; /* NULL when cyclic */
  SxRandom random;
  gsize position;
  guint64 epochs;
  gboolean pass_is_clean;
} Perceptron;

extern const SxStepperType sx_perceptron;

static void begin_pass(Perceptron *self) {
  self->position = 0;
  self->pass_is_clean = TRUE;
  self->epochs++;
  if (self->order)
    sx_random_shuffle(&self->random, self->order, self->problem->points->count);
}

static SxStepper *create(const SxProblem *problem, const SxSnapshot *warm, GError **error) {
  Perceptron *self = g_new0(Perceptron, 1);
  self->stepper.type = &sx_perceptron;
  self->problem = sx_shared_ref(problem);
  self->w = g_new0(double, problem->points->dimensions);
  if (sx_params_get_choice(&problem->params, &order_param) == &shuffled) {
    self->random.state = (guint64)sx_params_get(&problem->params, &sx_seed_param);
    self->order = g_new(guint32, problem->points->count);
    for (gsize i = 0; i < problem->points->count; i++)
      self->order[i] = i;
  }
  begin_pass(self);
  return &self->stepper;
}

static double unit_score(const Perceptron *self, gsize point) {
  const SxPoints *points = self->problem->points;
  double score = self->b;
  for (gsize feature = 0; feature < points->dimensions; feature++)
    score += self->w[feature] * sx_points_feature(points, feature)[point];
  return score;
}

static void correct(Perceptron *self, gsize point, SxEvent *event) {
  const SxProblem *problem = self->problem;
  double sign = sx_problem_sign(problem, point);
  if (event) {
    double rate = sx_params_get(&problem->params, &rate_param);
    *event = (SxEvent){SX_EVENT_MISTAKE, 1, {problem->ids[point]}};
    sx_numbers_set(&event->numbers, "score", rate * unit_score(self, point));
    sx_numbers_set(&event->numbers, "sign", sign);
    sx_numbers_set(&event->numbers, "rate", rate);
  }
  for (gsize feature = 0; feature < problem->points->dimensions; feature++)
    self->w[feature] += sign * sx_points_feature(problem->points, feature)[point];
  self->b += sign;
  self->pass_is_clean = FALSE;
  self->stepper.steps++;
}

/* Pauses just before a mistake, so the step that mends the last one also reports convergence. */
static void step(SxStepper *stepper, SxBudget budget, SxEvent *event) {
  Perceptron *self = (Perceptron *)stepper;
  const SxPoints *points = self->problem->points;
  guint64 limit = (guint64)sx_params_get(&self->problem->params, &max_steps_param);

  for (gsize work = 0;; self->position++) {
    if (self->position == points->count) {
      if (self->pass_is_clean) {
        stepper->status = SX_STATUS_CONVERGED;
        return;
      }
      begin_pass(self);
    }
    if (work > WORK_PER_CHECK) {
      if (sx_budget_is_late(budget))
        return;
      work = 0;
    }
    work += points->dimensions;

    gsize point = self->order ? self->order[self->position] : self->position;
    if (sx_problem_sign(self->problem, point) * unit_score(self, point) > 0)
      continue;
    if (stepper->steps == limit)
      stepper->status = SX_STATUS_NOT_CONVERGED;
    if (stepper->steps == limit || budget.steps-- == 0)
      return;
    correct(self, point, event);
  }
}

static SxStepper *clone_perceptron(const SxStepper *stepper) {
  Perceptron *copy = g_memdup2(stepper, sizeof *copy);
  const SxPoints *points = copy->problem->points;
  sx_shared_ref(copy->problem);
  copy->w = g_memdup2(copy->w, points->dimensions * sizeof *copy->w);
  copy->order = g_memdup2(copy->order, points->count * sizeof *copy->order);
  return &copy->stepper;
}

static const SxSnapshot *take_snapshot(SxStepper *stepper) {
  const Perceptron *self = (const Perceptron *)stepper;
  const SxPoints *points = self->problem->points;
  double rate = sx_params_get(&self->problem->params, &rate_param);
  g_autofree double *w = g_new(double, points->dimensions);
  gboolean flat = TRUE;
  for (gsize feature = 0; feature < points->dimensions; feature++) {
    w[feature] = rate * self->w[feature];
    flat &= w[feature] == 0;
  }

  SxSnapshot *snapshot = sx_snapshot_new(self->problem, stepper->status, stepper->steps);
  snapshot->predictor = sx_expansion_new_linear(w, points->dimensions, rate * self->b);
  double *scores = sx_snapshot_add_array(snapshot, SX_SCORES);
  sx_predictor_score(snapshot->predictor, points, scores);
  gsize errors = 0;
  for (gsize i = 0; i < points->count; i++)
    errors += sx_class_of_score(scores[i]) != self->problem->labels[i];
  sx_numbers_set(&snapshot->scalars, SX_ERRORS, (double)errors);
  sx_numbers_set(&snapshot->scalars, SX_EPOCHS, (double)self->epochs);
  if (flat)
    snapshot->notices |= SX_NOTICE_FLAT;
  if (stepper->status == SX_STATUS_NOT_CONVERGED)
    snapshot->notices |= SX_NOTICE_STEP_LIMIT;
  return snapshot;
}

static void free_perceptron(SxStepper *stepper) {
  Perceptron *self = (Perceptron *)stepper;
  sx_shared_unref(self->problem);
  g_free(self->w);
  g_free(self->order);
  g_free(self);
}

const SxStepperType sx_perceptron = {
    .about = {"perceptron", N_("Perceptron"), N_("Moves the line after each mistake"),
              (const SxParamSpec *const[]){&rate_param, &order_param, &max_steps_param, NULL}},
    .create = create,
    .step = step,
    .clone = clone_perceptron,
    .snapshot = take_snapshot,
    .free = free_perceptron,
};
