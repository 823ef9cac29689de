/* Rosenblatt's perceptron, f(x) = w·x + b. A step finds the next mistake and sets w += η·y·x and
 * b += η·y. The other perceptrons borrow its line. */
#include "engine/learners/perceptron.h"
#include "engine/model/expansion.h"

#include <glib/gi18n-lib.h>

extern const SxStepperType sx_perceptron;

static const SxOverlayRole predecessor_role = {
    {N_("before this step"), N_("before")}, SX_LOOK_DOTTED, .belongs_to_step = TRUE};

/* In the order of sx_perceptron_score()'s sums, so that both round alike. */
static inline double score_point(const SxPoints *points, const double *line, gsize point) {
  double score = line[points->dimensions];
  for (gsize feature = 0; feature < points->dimensions; feature++)
    score += line[feature] * sx_points_feature(points, feature)[point];
  return score;
}

void sx_perceptron_score(const SxPoints *points, const double *line, double *scores) {
  gsize count = points->count;
  double bias = line[points->dimensions];
#pragma omp simd
  for (gsize i = 0; i < count; i++)
    scores[i] = bias;
  for (gsize feature = 0; feature < points->dimensions; feature++) {
    const double *values = sx_points_feature(points, feature), weight = line[feature];
#pragma omp simd
    for (gsize i = 0; i < count; i++)
      scores[i] += weight * values[i];
  }
}

gboolean sx_perceptron_seek_mistake(SxPerceptron *self) {
  const SxPoints points = *self->problem->points;
  for (; self->position < points.count && self->work < SX_PERCEPTRON_SLICE; self->position++) {
    gsize point = sx_perceptron_point(self);
    self->work += points.dimensions;
    if (self->signs[point] * score_point(&points, self->line, point) <= 0)
      return TRUE;
  }
  return FALSE;
}

void sx_perceptron_tell_move(const SxPerceptron *self, const double *vector, gsize spacing,
                             SxEvent *event) {
  static const char *const names[][3] = {{"x1", "old_w1", "w1"}, {"x2", "old_w2", "w2"}};
  gsize dimensions = self->problem->points->dimensions;
  SxNumbers *numbers = &event->numbers;
  sx_numbers_set(numbers, "rate", self->gain * self->stride);
  sx_numbers_set(numbers, "old_b", self->gain * self->previous[dimensions]);
  sx_numbers_set(numbers, "b", self->gain * self->line[dimensions]);
  for (gsize feature = 0; vector && dimensions == 2 && feature < 2; feature++) {
    sx_numbers_set(numbers, names[feature][0], vector[feature * spacing]);
    sx_numbers_set(numbers, names[feature][1], self->gain * self->previous[feature]);
    sx_numbers_set(numbers, names[feature][2], self->gain * self->line[feature]);
  }
}

void sx_perceptron_mend_mistake(SxPerceptron *self, SxEvent *event) {
  const SxPoints *points = self->problem->points;
  gsize point = sx_perceptron_point(self);
  double sign = sx_problem_sign(self->problem, point);
  for (gsize feature = 0; feature < points->dimensions; feature++)
    self->line[feature] += self->stride * sign * sx_points_feature(points, feature)[point];
  self->line[points->dimensions] += self->stride * sign;
  if (!event)
    return;
  *event = (SxEvent){SX_EVENT_MISTAKE, 1, {self->problem->ids[point]}};
  sx_numbers_set(&event->numbers, "score", self->gain * score_point(points, self->previous, point));
  sx_numbers_set(&event->numbers, "sign", sign);
  sx_perceptron_tell_move(self, points->values + point, points->stride, event);
}

void sx_perceptron_present(const SxPerceptron *self, const double *line, SxSnapshot *snapshot,
                           double *scores) {
  gsize dimensions = self->problem->points->dimensions;
  g_autofree double *w = g_new(double, dimensions);
  gboolean is_flat = TRUE;
  for (gsize feature = 0; feature < dimensions; feature++) {
    w[feature] = self->gain * line[feature];
    is_flat &= w[feature] == 0;
  }
  snapshot->predictor = sx_expansion_new_linear(w, dimensions, self->gain * line[dimensions]);
  snapshot->notices |= is_flat ? SX_NOTICE_FLAT : 0;
  sx_perceptron_score(self->problem->points, line, scores);
}

void sx_perceptron_describe_line(const SxPerceptron *self, SxSnapshot *snapshot, double *scores) {
  sx_perceptron_present(self, self->line, snapshot, scores);
  sx_snapshot_add_overlay(
      snapshot, (SxOverlay){&predecessor_role, SX_SHAPE_LINE, SX_NO_CLASS, 3, self->previous});
}

static const SxPerceptronRule rule = {&sx_perceptron, sx_perceptron_seek_mistake,
                                      sx_perceptron_mend_mistake, sx_perceptron_describe_line};

static SxStepper *create(const SxProblem *problem, const SxSnapshot *warm, GError **error) {
  return sx_perceptron_check_start(problem, error)
             ? &sx_perceptron_new(&rule, problem, NULL, 0)->stepper
             : NULL;
}

const SxStepperType sx_perceptron = {
    .about = {"perceptron", N_("Perceptron"), N_("Moves the line after each mistake"),
              sx_perceptron_line_params},
    .create = create,
    SX_PERCEPTRON_METHODS,
};
