#include "engine/learners/preview.h"

#include "engine/base/shared.h"
#include "engine/learners/svm_snapshot.h"

#include <string.h>

void sx_preview_inherit(SxPreview *preview, const SxProblem *problem, const SxSnapshot *warm) {
  const SxPoints *points = problem->points, *old = warm->problem->points;
  if (points->count != old->count || points->dimensions != old->dimensions ||
      memcmp(problem->labels, warm->problem->labels, points->count) != 0 ||
      memcmp(points->values, old->values, points->stride * points->dimensions * sizeof(double)) !=
          0)
    return;
  preview->predictor = sx_shared_ref(warm->predictor);
  preview->scores = sx_shared_ref(sx_snapshot_array(warm, SX_SCORES));
  preview->level = sx_numbers_get(&warm->scalars, SX_MARGIN_LEVEL);
}

gboolean sx_preview_advance(SxPreview *preview, const SxSolver *solver, SxBudget budget) {
  const SxSketch *sketch = solver->sketch;
  const SxGram *gram = solver->dual->gram;
  if (!sketch || preview->is_sketch)
    return TRUE;
  if (!preview->sum) {
    preview->pending = sx_shared_array(double, gram->points->stride);
    for (gsize i = 0; i < gram->points->count; i++)
      preview->pending[i] = sketch->biases[0];
    preview->sum =
        sx_sum_new(&gram->kernel, gram->points, sketch->centres, sketch->weights, preview->pending);
  }
  if (sx_sum_advance(preview->sum, budget, solver->dual->pool)) {
    const double *scores = g_steal_pointer(&preview->pending);
    sx_preview_clear(preview);
    *preview = (SxPreview){sx_svm_predictor(&gram->kernel, sx_shared_ref(sketch->centres),
                                            sx_shared_ref(sketch->weights), sketch->biases[0]),
                           scores, .level = 1, .is_sketch = TRUE};
  }
  return !sx_budget_is_late(budget);
}

void sx_preview_describe(const SxPreview *preview, SxSnapshot *snapshot) {
  snapshot->predictor = sx_shared_ref(preview->predictor);
  memcpy(sx_snapshot_add_array(snapshot, SX_SCORES), preview->scores,
         snapshot->problem->points->count * sizeof *preview->scores);
  sx_numbers_set(&snapshot->scalars, SX_MARGIN_LEVEL, preview->level);
}

void sx_preview_unshare(SxPreview *copy) {
  *copy = (SxPreview){sx_shared_ref(copy->predictor), sx_shared_ref(copy->scores), copy->level,
                      copy->is_sketch};
}

void sx_preview_clear(SxPreview *preview) {
  g_clear_pointer(&preview->sum, sx_sum_free);
  sx_shared_unref(preview->pending);
  sx_shared_unref(preview->predictor);
  sx_shared_unref(preview->scores);
}
