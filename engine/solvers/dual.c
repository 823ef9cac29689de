#include "engine/solvers/dual.h"

#include "engine/base/shared.h"

#include <float.h>
#include <math.h>

static void clear_dual(gpointer block) {
  const SxDual *dual = block;
  sx_shared_unref(dual->gram);
  sx_shared_unref(dual->groups);
  sx_shared_unref(dual->targets);
}

SxDual *sx_dual_new(const SxGram *gram, guint n_groups, SxPool *pool) {
  gsize stride = gram->points->stride;
  double *arrays = sx_shared_array(double, 3 * stride);
  SxDual *dual = sx_shared_new(sizeof *dual, clear_dual);
  *dual = (SxDual){
      .gram = sx_shared_ref(gram),
      .count = gram->points->count,
      .stride = stride,
      .n_groups = n_groups,
      .groups = sx_shared_array(guint8, stride),
      .targets = arrays,
      .lower = arrays + stride,
      .upper = arrays + 2 * stride,
      .pool = pool,
  };
  return dual;
}

SxDualFigures sx_dual_measure(const SxDual *dual, const double *coefficients,
                              const double *residuals) {
  SxDualFigures figures = {0};
  double mass = 0;
  for (gsize i = 0; i < dual->count; i++) {
    figures.objective += coefficients[i] * (dual->targets[i] + residuals[i]) / 2;
    figures.norm_squared += coefficients[i] * (dual->targets[i] - residuals[i]);
    mass += fabs(coefficients[i]);
  }
  figures.rounding = DBL_EPSILON * mass * dual->gram->largest;
  for (guint group = 0; group < dual->n_groups; group++) {
    double top = -INFINITY, bottom = INFINITY, sum = 0, n_free = 0;
    for (gsize i = 0; i < dual->count; i++) {
      if (dual->groups[i] != group)
        continue;
      if (coefficients[i] < dual->upper[i])
        top = MAX(top, residuals[i]);
      if (coefficients[i] > dual->lower[i])
        bottom = MIN(bottom, residuals[i]);
      if (sx_dual_is_free(dual, i, coefficients[i])) {
        sum += residuals[i];
        n_free++;
      }
    }
    figures.violation = MAX(figures.violation, top - bottom);
    figures.biases[group] = n_free > 0      ? sum / n_free
                            : isinf(top)    ? bottom
                            : isinf(bottom) ? top
                                            : (top + bottom) / 2;
  }
  return figures;
}
