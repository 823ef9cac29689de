/* What the perceptrons share. A mistake is a point with y·f(x) ≤ 0, and a run has converged after
 * a pass without one. A run that goes on for long asks whether the classes are separable at all,
 * and stops once there is proof that they are not. */
#pragma once

#include "engine/base/random.h"
#include "engine/kernels/gram.h"
#include "engine/learners/perceptron_params.h"
#include "engine/learners/perceptron_study.h"
#include "engine/learners/separation.h"
#include "engine/model/stepper.h"

/* Numbers of all three events: "rate", "b" and "old_b", and in the plane "w1", "w2", "old_w1" and
 * "old_w2", with "x1" and "x2" for the point or for Σ y·x. All are in the learner's space. */

/* One point. Numbers: "score" (f before the update), "sign" (y). A pocket adds "errors" of the new
 * line and "record", the fewest before it. */
#define SX_EVENT_MISTAKE "mistake"
/* The same with "alpha", after the update, and without w or x. */
#define SX_EVENT_DUAL_MISTAKE "dual-mistake"
/* All the mistakes, if the event has room for them. Numbers: "mistakes", "sign" (Σ y). */
#define SX_EVENT_GRADIENT "gradient"

typedef struct SxPerceptron SxPerceptron;

/* What sets one perceptron apart. */
typedef struct {
  const SxStepperType *type;
  /* Looks on from `position`, and counts its work. Returns FALSE at the end of the pass or after
   * `SX_PERCEPTRON_SLICE` work, and TRUE, staying where it is, at something to mend. */
  gboolean (*seek)(SxPerceptron *self);
  void (*update)(SxPerceptron *self, SxEvent *event);
  /* Gives the snapshot its predictor, and fills `scores`. */
  void (*describe)(const SxPerceptron *self, SxSnapshot *snapshot, double *scores);
  gboolean takes_all_mistakes; /* at once, so that Novikoff's theorem says nothing of it */
} SxPerceptronRule;

/* Products between looks at the clock. */
#define SX_PERCEPTRON_SLICE 20000

struct SxPerceptron {
  SxStepper stepper;
  const SxPerceptronRule *rule;
  const SxProblem *problem;
  const double *signs;            /* y, in the form that vector loops take */
  const SxPerceptronStudy *study; /* NULL with a curved kernel */
  const SxGram *gram;             /* of the dual form; or NULL */

  /* A line is w and then b. From a zero start it grows by `stride` = 1 and is reported times
   * `gain` = η, so that rounding cannot make η matter. From any other it is the other way round. */
  double gain, stride;
  double *line, *previous;
  double *own; /* the rule's */
  gsize n_own;

  guint32 *order; /* NULL when cyclic */
  SxRandom random;
  gsize position, work;
  guint64 epochs, limit;
  gboolean pass_is_clean;

  guint64 patience; /* steps to take before giving up on inseparable classes */
  gboolean has_doubted;
  SxSeparation separation;
};

/* Begins with `n_own` zeros. Takes a reference to `gram`, which may be NULL. */
SxPerceptron *sx_perceptron_new(const SxPerceptronRule *rule, const SxProblem *problem,
                                const SxGram *gram, gsize n_own);

void sx_perceptron_step(SxStepper *stepper, SxBudget budget, SxEvent *event);
SxStepper *sx_perceptron_clone(const SxStepper *stepper);
const SxSnapshot *sx_perceptron_snapshot(SxStepper *stepper);
void sx_perceptron_free(SxStepper *stepper);

#define SX_PERCEPTRON_METHODS                                                                      \
  .step = sx_perceptron_step, .clone = sx_perceptron_clone, .snapshot = sx_perceptron_snapshot,    \
  .free = sx_perceptron_free

static inline gsize sx_perceptron_point(const SxPerceptron *self) {
  return self->order ? self->order[self->position] : self->position;
}

/* The rest serves the rules that keep a line. */

gboolean sx_perceptron_seek_mistake(SxPerceptron *self);
void sx_perceptron_mend_mistake(SxPerceptron *self, SxEvent *event);

/* Adds the numbers of the move from `previous` to `line`, along a vector of the plane. */
void sx_perceptron_tell_move(const SxPerceptron *self, const double *vector, gsize spacing,
                             SxEvent *event);

/* f at every point, before the gain. */
void sx_perceptron_score(const SxPoints *points, const double *line, double *scores);
gsize sx_perceptron_count_errors(const SxPerceptron *self, const double *scores);

/* Makes `line` the snapshot's model. */
void sx_perceptron_present(const SxPerceptron *self, const double *line, SxSnapshot *snapshot,
                           double *scores);

/* Presents the current line, with its predecessor. */
void sx_perceptron_describe_line(const SxPerceptron *self, SxSnapshot *snapshot, double *scores);
