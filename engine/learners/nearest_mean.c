/* Predicts the class whose mean is nearest. With two classes that is the line halfway between the
 * means: w = m₊ − m₋ and b = −w·(m₊ + m₋)/2. */
#include "engine/base/shared.h"
#include "engine/data/dataset.h"
#include "engine/learners/at_once.h"
#include "engine/model/expansion.h"
#include "engine/model/neighbours.h"

#include <glib/gi18n-lib.h>

static const SxOverlayRole mean_role = {{N_("class mean"), N_("mean")}, SX_LOOK_PLAIN};

static const SxPoints *find_means(const SxProblem *problem) {
  const SxPoints *points = problem->points;
  SxPoints *means = sx_points_new(problem->n_classes, points->dimensions);
  double sizes[SX_MAX_CLASSES] = {0};
  for (gsize i = 0; i < points->count; i++)
    sizes[problem->labels[i]]++;
  for (gsize feature = 0; feature < points->dimensions; feature++) {
    double *sums = sx_points_feature(means, feature);
    for (gsize i = 0; i < points->count; i++)
      sums[problem->labels[i]] += sx_points_feature(points, feature)[i];
    for (guint label = 0; label < problem->n_classes; label++)
      sums[label] /= sizes[label];
  }
  return means;
}

static void bisect(SxSnapshot *snapshot, const SxPoints *means) {
  g_autofree double *w = g_new(double, means->dimensions);
  double b = 0;
  gboolean is_flat = TRUE;
  for (gsize feature = 0; feature < means->dimensions; feature++) {
    const double *mean = sx_points_feature(means, feature);
    w[feature] = mean[1] - mean[0];
    b -= w[feature] * (mean[0] + mean[1]) / 2;
    is_flat &= w[feature] == 0;
  }
  snapshot->predictor = sx_expansion_new_linear(w, means->dimensions, b);
  snapshot->notices = is_flat ? SX_NOTICE_FLAT : 0;
}

static SxStepper *create(const SxProblem *problem, const SxSnapshot *warm, GError **error) {
  SxSnapshot *snapshot = sx_snapshot_new(problem, SX_STATUS_CONVERGED, 0);
  sx_autoshared const SxPoints *means = find_means(problem);
  sx_autoshared guint8 *labels = sx_shared_array(guint8, means->count);
  for (guint label = 0; label < means->count; label++) {
    labels[label] = label;
    double place[] = {means->values[label], sx_points_feature(means, means->dimensions - 1)[label]};
    sx_snapshot_add_overlay(snapshot,
                            (SxOverlay){&mean_role, SX_SHAPE_PLACE, (int)label, 2, place});
  }
  if (problem->n_classes == 2)
    bisect(snapshot, means);
  else
    snapshot->predictor = sx_neighbours_new(means, labels, problem->n_classes, 1);
  return sx_at_once_new(snapshot);
}

const SxStepperType sx_nearest_mean = {
    .about = {"nearest-mean", N_("Nearest mean"), N_("Picks the class whose mean is nearest"),
              .under_more = TRUE},
    .create = create,
    .takes_many_classes = TRUE,
};
