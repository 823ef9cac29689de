#include "engine/learners/perceptron.h"

#include "engine/base/shared.h"
#include "engine/learners/hulls.h"
#include "engine/learners/learner.h"

/* Enough to watch the line flail, and for most separable data never to be put in doubt. */
#define LEAST_STEPS 50
#define LEAST_EPOCHS 10
/* With this many, one whole epoch will do. */
#define MANY_STEPS 1000
/* Coordinates. With more, the proof would cost more than the run that it cuts short. */
#define MOST_TO_PROVE 400000

extern const SxKernelType sx_linear_kernel;

static gsize line_size(const SxPerceptron *self) {
  return (self->problem->points->dimensions + 1) * sizeof(double);
}

static gboolean is_linear(const SxPerceptron *self) {
  return !self->gram || self->gram->kernel.type->capabilities & SX_KERNEL_IS_DOT;
}

static void begin_pass(SxPerceptron *self) {
  self->position = 0;
  self->pass_is_clean = TRUE;
  self->epochs++;
  if (self->order)
    sx_random_shuffle(&self->random, self->order, self->problem->points->count);
}

SxPerceptron *sx_perceptron_new(const SxPerceptronRule *rule, const SxProblem *problem,
                                const SxGram *gram, gsize n_own) {
  const SxParams *params = &problem->params;
  SxPerceptron *self = g_new(SxPerceptron, 1);
  *self = (SxPerceptron){{rule->type},
                         rule,
                         sx_shared_ref(problem),
                         .gram = sx_shared_ref(gram),
                         .own = g_new0(double, n_own),
                         .n_own = n_own,
                         .random = {(guint64)sx_params_get(params, &sx_seed_param)},
                         .limit = (guint64)sx_params_get(params, &sx_perceptron_steps_param),
                         .patience = LEAST_STEPS};
  double *signs = sx_shared_array(double, problem->points->count);
  for (gsize i = 0; i < problem->points->count; i++)
    signs[i] = 2 * problem->labels[i] - 1;
  self->signs = signs;
  self->line = g_malloc0(line_size(self));
  gboolean from_zero =
      gram || sx_perceptron_start(params, &self->random, problem->points->dimensions, self->line);
  self->previous = g_malloc0(line_size(self));
  double rate = sx_params_get(params, &sx_perceptron_rate_param);
  self->gain = from_zero ? rate : 1;
  self->stride = from_zero ? 1 : rate;
  if (!rule->takes_all_mistakes && sx_perceptron_shuffles(params)) {
    self->order = g_new(guint32, problem->points->count);
    for (gsize i = 0; i < problem->points->count; i++)
      self->order[i] = i;
  }
  if (is_linear(self))
    self->study = sx_perceptron_study(problem, from_zero && !rule->takes_all_mistakes, !gram);
  begin_pass(self);
  return self;
}

static void doubt(SxPerceptron *self) {
  const SxProblem *problem = self->study ? self->study->corners : self->problem;
  SxKernel kernel =
      self->gram ? self->gram->kernel : (SxKernel){&sx_linear_kernel, .gamma = 1, .degree = 1};
  self->has_doubted = TRUE;
  if (problem->points->count * problem->points->dimensions <= MOST_TO_PROVE)
    self->separation = sx_separation_begin(problem, &kernel);
}

/* Asked before each update. Returns FALSE where the run has ended, or must pause for the proof. */
static gboolean may_go_on(SxPerceptron *self, gint64 deadline) {
  guint64 steps = self->stepper.steps;
  gboolean is_at_limit = steps == self->limit;
  gboolean has_seen_enough = self->epochs > (steps < MANY_STEPS ? LEAST_EPOCHS : 1);
  gboolean is_weary =
      is_at_limit ? steps >= LEAST_STEPS : steps >= self->patience && has_seen_enough;
  if (!is_weary && !is_at_limit)
    return TRUE;
  if (is_weary && !self->has_doubted)
    doubt(self);
  sx_separation_advance(&self->separation, deadline);
  if (self->separation.solver)
    return FALSE;
  if (self->separation.verdict == SX_SEPARATION_IMPOSSIBLE)
    self->stepper.status = SX_STATUS_NOT_SEPARABLE;
  else if (is_at_limit)
    self->stepper.status = SX_STATUS_NOT_CONVERGED;
  return self->stepper.status == SX_STATUS_RUNNING;
}

/* Pauses just before a mistake, so the step that mends the last one also reports convergence. */
void sx_perceptron_step(SxStepper *stepper, SxBudget budget, SxEvent *event) {
  SxPerceptron *self = (SxPerceptron *)stepper;
  for (self->work = 0;;) {
    if (self->work >= SX_PERCEPTRON_SLICE) {
      if (sx_budget_is_late(budget))
        return;
      self->work = 0;
    }
    if (self->position == self->problem->points->count) {
      if (self->pass_is_clean) {
        stepper->status = SX_STATUS_CONVERGED;
        return;
      }
      begin_pass(self);
    }
    if (!self->rule->seek(self))
      continue;
    if (!may_go_on(self, budget.deadline) || budget.steps-- == 0)
      return;
    memcpy(self->previous, self->line, line_size(self));
    stepper->steps++;
    self->rule->update(self, event);
    self->pass_is_clean = FALSE;
    self->position++;
  }
}

SxStepper *sx_perceptron_clone(const SxStepper *stepper) {
  SxPerceptron *copy = g_memdup2(stepper, sizeof *copy);
  sx_shared_ref(copy->problem);
  sx_shared_ref(copy->signs);
  sx_shared_ref(copy->study);
  sx_shared_ref(copy->gram);
  copy->line = g_memdup2(copy->line, line_size(copy));
  copy->previous = g_memdup2(copy->previous, line_size(copy));
  copy->own = g_memdup2(copy->own, copy->n_own * sizeof *copy->own);
  copy->order = g_memdup2(copy->order, copy->problem->points->count * sizeof *copy->order);
  sx_separation_unshare(&copy->separation);
  return &copy->stepper;
}

gsize sx_perceptron_count_errors(const SxPerceptron *self, const double *scores) {
  const double *signs = self->signs;
  gsize count = self->problem->points->count;
  double agreement = 0;
#pragma omp simd reduction(+ : agreement)
  for (gsize i = 0; i < count; i++)
    agreement += signs[i] * (scores[i] >= 0 ? 1.0 : -1.0);
  return (gsize)((double)count - agreement) / 2;
}

const SxSnapshot *sx_perceptron_snapshot(SxStepper *stepper) {
  const SxPerceptron *self = (const SxPerceptron *)stepper;
  const SxProblem *problem = self->problem;
  SxSnapshot *snapshot = sx_snapshot_new(problem, stepper->status, stepper->steps);
  if (stepper->status == SX_STATUS_NOT_CONVERGED)
    snapshot->notices |= SX_NOTICE_STEP_LIMIT;
  if (stepper->status == SX_STATUS_NOT_SEPARABLE)
    snapshot->notices |= is_linear(self) ? SX_NOTICE_HULLS_OVERLAP : SX_NOTICE_KERNEL_TOO_WEAK;
  if (self->study && stepper->status == SX_STATUS_NOT_SEPARABLE)
    sx_hulls_show(snapshot, self->study->corners, TRUE);
  if (self->study)
    sx_perceptron_study_describe(self->study, snapshot);

  double *scores = sx_snapshot_add_array(snapshot, SX_SCORES), loss = 0;
  self->rule->describe(self, snapshot, scores);
  for (gsize i = 0; i < problem->points->count; i++) {
    scores[i] *= self->gain;
    loss += MAX(-self->signs[i] * scores[i], 0);
  }
  sx_numbers_set(&snapshot->scalars, SX_LOSS, loss);
  sx_numbers_set(&snapshot->scalars, SX_ERRORS, (double)sx_perceptron_count_errors(self, scores));
  sx_numbers_set(&snapshot->scalars, SX_EPOCHS, (double)self->epochs);
  return snapshot;
}

void sx_perceptron_free(SxStepper *stepper) {
  SxPerceptron *self = (SxPerceptron *)stepper;
  sx_separation_clear(&self->separation);
  sx_shared_unref(self->problem);
  sx_shared_unref(self->signs);
  sx_shared_unref(self->study);
  sx_shared_unref(self->gram);
  g_free(self->line);
  g_free(self->previous);
  g_free(self->own);
  g_free(self->order);
  g_free(self);
}
