/* Gallant's pocket algorithm: the stochastic perceptron, keeping the first line with the fewest
 * training errors. That line is the model. */
#include "engine/learners/perceptron.h"

#include <glib/gi18n-lib.h>

/* On inseparable data it stops after this many updates in a row that set no record. */
#define PATIENCE 2000

/* Of `own`; the scores follow the line. */
enum {
  RECORD,
  POCKET
};

extern const SxStepperType sx_pocket;

static const SxOverlayRole current_role = {{N_("latest line, not in the pocket"), N_("latest")},
                                           SX_LOOK_STRONG};

/* Returns the current line's errors. */
static double try_for_record(SxPerceptron *self) {
  const SxPoints *points = self->problem->points;
  double *scores = self->own + POCKET + points->dimensions + 1;
  sx_perceptron_score(points, self->line, scores);
  double errors = (double)sx_perceptron_count_errors(self, scores);
  self->work += points->count * points->dimensions;
  if (errors < self->own[RECORD]) {
    self->own[RECORD] = errors;
    memcpy(self->own + POCKET, self->line, (points->dimensions + 1) * sizeof(double));
    self->patience = self->stepper.steps + PATIENCE;
  }
  return errors;
}

static void update(SxPerceptron *self, SxEvent *event) {
  sx_perceptron_mend_mistake(self, event);
  double record = self->own[RECORD], errors = try_for_record(self);
  if (!event)
    return;
  sx_numbers_set(&event->numbers, "errors", errors);
  sx_numbers_set(&event->numbers, "record", record);
}

/* An earlier line without errors may pass through a point, which the last one does not. */
static void describe(const SxPerceptron *self, SxSnapshot *snapshot, double *scores) {
  const double *kept = snapshot->status == SX_STATUS_CONVERGED ? self->line : self->own + POCKET;
  sx_perceptron_present(self, kept, snapshot, scores);
  if (memcmp(kept, self->line, (self->problem->points->dimensions + 1) * sizeof *kept) != 0)
    sx_snapshot_add_overlay(snapshot,
                            (SxOverlay){&current_role, SX_SHAPE_LINE, SX_NO_CLASS, 3, self->line});
}

static const SxPerceptronRule rule = {&sx_pocket, sx_perceptron_seek_mistake, update, describe};

static SxStepper *create(const SxProblem *problem, const SxSnapshot *warm, GError **error) {
  if (!sx_perceptron_check_start(problem, error))
    return NULL;
  const SxPoints *points = problem->points;
  SxPerceptron *self =
      sx_perceptron_new(&rule, problem, NULL, POCKET + points->dimensions + 1 + points->count);
  self->own[RECORD] = G_MAXDOUBLE;
  try_for_record(self);
  return &self->stepper;
}

const SxStepperType sx_pocket = {
    .about = {"pocket", N_("Pocket"), N_("A perceptron that keeps its best line so far"),
              sx_perceptron_line_params, .under_more = TRUE},
    .create = create,
    SX_PERCEPTRON_METHODS,
};
