#include "engine/learners/class_means.h"

#include "engine/base/shared.h"

#include <glib/gi18n-lib.h>

static const SxOverlayRole centre_role = {{N_("class centre"), N_("centre")}, SX_LOOK_PLAIN};

gboolean sx_class_means_locate(const SxProblem *problem, guint label, const double *weights,
                               double *mean) {
  const SxPoints *points = problem->points;
  for (gsize feature = 0; feature < points->dimensions; feature++) {
    const double *x = sx_points_feature(points, feature);
    double sum = 0, total = 0;
    for (gsize i = 0; i < points->count; i++) {
      double weight = (problem->labels[i] == label) * (weights ? weights[i] : 1);
      sum += weight * x[i];
      total += weight;
    }
    if (total == 0)
      return FALSE;
    mean[feature] = sum / total;
  }
  return TRUE;
}

void sx_class_means_show(SxSnapshot *snapshot) {
  double centre[2];
  for (int label = 0; label < 2 && snapshot->problem->points->dimensions == 2; label++)
    if (sx_class_means_locate(snapshot->problem, label, NULL, centre))
      sx_snapshot_add_overlay(snapshot,
                              (SxOverlay){&centre_role, SX_SHAPE_PLACE, label, 2, centre});
}

static void begin_sum(SxClassMeans *means, const SxProblem *problem, const SxGram *gram) {
  g_autofree double *weights = g_new(double, problem->points->count);
  double share = 1.0 / sx_problem_count(problem, means->n_known);
  for (gsize i = 0; i < problem->points->count; i++)
    weights[i] = problem->labels[i] == means->n_known ? share : 0;
  means->pending = sx_shared_array(double, problem->points->stride);
  means->sum = sx_gram_multiply(gram, weights, means->pending);
}

gboolean sx_class_means_advance(SxClassMeans *means, const SxProblem *problem, const SxGram *gram,
                                SxBudget budget, double most_work) {
  while (means->n_known < 2) {
    if (!means->sum)
      begin_sum(means, problem, gram);
    if (sx_sum_cost(means->sum) > most_work || !sx_sum_advance(means->sum, budget, problem->pool))
      return FALSE;
    g_clear_pointer(&means->sum, sx_sum_free);
    means->products[means->n_known++] = g_steal_pointer(&means->pending);
  }
  return TRUE;
}

void sx_class_means_unshare(SxClassMeans *copy) {
  *copy = (SxClassMeans){copy->n_known,
                         {sx_shared_ref(copy->products[0]), sx_shared_ref(copy->products[1])}};
}

void sx_class_means_clear(SxClassMeans *means) {
  g_clear_pointer(&means->sum, sx_sum_free);
  sx_shared_unref(means->pending);
  sx_shared_unref(means->products[0]);
  sx_shared_unref(means->products[1]);
}
