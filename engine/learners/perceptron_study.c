#include "engine/learners/perceptron_study.h"

#include "engine/base/shared.h"
#include "engine/learners/hulls.h"
#include "engine/learners/learner.h"
#include "engine/learners/perceptron.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Coordinates of corners. With more, the bound is not worth the wait. */
#define MOST_FOR_BOUND 5000
/* Visits to a point, by all the fan's runs together. */
#define FAN_WORK 1500000

extern const SxStepperType sx_perceptron;

static const SxOverlayRole solution_role = {{N_("other perceptrons"), N_("others")}, SX_LOOK_FAINT};
static const SxOverlayRole widest_role = {{N_("maximum margin"), N_("max margin")}, SX_LOOK_STRONG};

/* The least y·f(x), which is positive only for a separator. */
static double least_margin(const SxProblem *problem, const double *line) {
  g_autofree double *scores = g_new(double, problem->points->count);
  sx_perceptron_score(problem->points, line, scores);
  double least = INFINITY;
  for (gsize i = 0; i < problem->points->count; i++)
    least = MIN(least, sx_problem_sign(problem, i) * scores[i]);
  return least;
}

/* (R/g)², with z = (x, 1). The best u points to the nearest point of the hull of all y·z, and g is
 * measured for the u found, so the bound holds however inexact that is. */
static double find_bound(const SxProblem *problem) {
  const SxPoints *points = problem->points;
  gsize width = points->dimensions + 1;
  sx_autoshared SxPoints *folded = sx_points_new(points->count, width);
  double r_squared = 0;
  for (gsize i = 0; i < points->count; i++) {
    double squared = 0;
    for (gsize feature = 0; feature < width; feature++) {
      double value = feature + 1 < width ? sx_points_feature(points, feature)[i] : 1;
      sx_points_feature(folded, feature)[i] = sx_problem_sign(problem, i) * value;
      squared += value * value;
    }
    r_squared = MAX(r_squared, squared);
  }
  sx_autoshared const double *weights = sx_hulls_weigh(folded, NULL);
  g_autofree double *u = g_new0(double, width);
  double u_squared = 0;
  for (gsize feature = 0; weights && feature < width; feature++) {
    for (gsize i = 0; i < points->count; i++)
      u[feature] += weights[i] * sx_points_feature(folded, feature)[i];
    u_squared += u[feature] * u[feature];
  }
  double least = least_margin(problem, u), bound = r_squared / least * (u_squared / least);
  /* Updates are whole, and rounding must not cost the last one. */
  return least > 0 && bound < 1e15 ? floor(bound * (1 + 1e-9)) : 0;
}

/* Halfway between the hulls' nearest points. */
static gboolean find_widest(const SxProblem *corners, double line[3]) {
  double ends[4];
  sx_hulls_find_nearest(corners, ends);
  line[0] = ends[2] - ends[0];
  line[1] = ends[3] - ends[1];
  line[2] = -(line[0] * (ends[0] + ends[2]) + line[1] * (ends[1] + ends[3])) / 2;
  return least_margin(corners, line) > 0;
}

/* A line with no mistake among the corners has none at all, so these are runs on the whole problem
 * that happen to look at corners first. */
static void find_solutions(SxPerceptronStudy *study) {
  const SxProblem *corners = study->corners;
  SxRandom seeds = {(guint64)sx_params_get(&corners->params, &sx_seed_param)};
  guint64 epochs_left = FAN_WORK / corners->points->count;
  for (guint run = 0; run < SX_FAN_SIZE && epochs_left > 0; run++) {
    SxProblem variant = {sx_shared_ref(corners->points), sx_shared_ref(corners->labels), NULL, 2,
                         corners->params};
    sx_params_unset(&variant.params, &sx_many_solutions_param);
    sx_params_unset(&variant.params, &sx_perceptron_steps_param);
    sx_perceptron_randomise(&variant.params, (guint32)sx_random_bits(&seeds));
    sx_autoshared const SxProblem *problem = sx_problem_new(&variant);
    g_autoptr(SxStepper) stepper = sx_perceptron.create(problem, NULL, NULL);
    SxPerceptron *perceptron = (SxPerceptron *)stepper;
    perceptron->patience = G_MAXUINT64;
    while (stepper->status == SX_STATUS_RUNNING && perceptron->epochs < epochs_left)
      sx_stepper_step(stepper, sx_budget_steps(64), NULL);
    epochs_left -= MIN(perceptron->epochs, epochs_left);
    if (stepper->status == SX_STATUS_CONVERGED)
      memcpy(study->solutions[study->n_solutions++], perceptron->line, sizeof *study->solutions);
  }
}

static void clear_study(gpointer block) {
  sx_shared_unref(((SxPerceptronStudy *)block)->corners);
}

const SxPerceptronStudy *sx_perceptron_study(const SxProblem *problem, gboolean with_bound,
                                             gboolean with_fan) {
  SxPerceptronStudy *study = sx_shared_new(sizeof *study, clear_study);
  const SxProblem *corners = study->corners = sx_hulls_corners(problem);
  if (with_bound && corners->points->count * corners->points->dimensions <= MOST_FOR_BOUND)
    study->bound = find_bound(corners);
  study->wants_fan = with_fan && corners->points->dimensions == 2 &&
                     sx_params_get(&problem->params, &sx_many_solutions_param) != 0;
  study->has_widest = study->wants_fan && find_widest(corners, study->widest);
  if (study->has_widest)
    find_solutions(study);
  return study;
}

void sx_perceptron_study_describe(const SxPerceptronStudy *study, SxSnapshot *snapshot) {
  if (study->bound > 0)
    sx_numbers_set(&snapshot->scalars, SX_NOVIKOFF_BOUND, study->bound);
  if (study->wants_fan)
    sx_numbers_set(&snapshot->scalars, SX_SOLUTIONS, study->n_solutions);
  for (guint i = 0; i < study->n_solutions; i++)
    sx_snapshot_add_overlay(
        snapshot, (SxOverlay){&solution_role, SX_SHAPE_LINE, SX_NO_CLASS, 3, study->solutions[i]});
  if (study->has_widest)
    sx_snapshot_add_overlay(
        snapshot, (SxOverlay){&widest_role, SX_SHAPE_LINE, SX_NO_CLASS, 3, study->widest});
}
