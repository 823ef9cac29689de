#include "engine/solvers/dual.h"

#include "engine/base/shared.h"
#include "engine/solvers/dual_loops.h"

#include <math.h>

/* Relative to Σ|c|. A smaller excess is rounding, and not worth moving a point off its bound. */
#define SUM_PRECISION 1e-13

static void clear_dual(gpointer block) {
  const SxDual *dual = block;
  sx_shared_unref(dual->gram);
  sx_shared_unref(dual->targets);
}

SxDual *sx_dual_new(const SxGram *gram, guint n_groups, SxPool *pool) {
  gsize stride = gram->points->stride;
  double *arrays = sx_shared_array(double, 4 * stride);
  SxDual *dual = sx_shared_new(sizeof *dual, clear_dual);
  *dual = (SxDual){
      .gram = sx_shared_ref(gram),
      .count = gram->points->count,
      .stride = stride,
      .n_groups = n_groups,
      .groups = arrays + 3 * stride,
      .targets = arrays,
      .lower = arrays + stride,
      .upper = arrays + 2 * stride,
      .pool = pool,
  };
  return dual;
}

SxDual *sx_dual_select(const SxDual *dual, const guint32 *indices, gsize count) {
  sx_autoshared const SxGram *gram = sx_gram_select(dual->gram, indices, count);
  SxDual *part = sx_dual_new(gram, dual->n_groups, dual->pool);
  for (gsize i = 0; i < count; i++) {
    part->groups[i] = dual->groups[indices[i]];
    part->targets[i] = dual->targets[indices[i]];
    part->lower[i] = dual->lower[indices[i]];
    part->upper[i] = dual->upper[indices[i]];
  }
  return part;
}

typedef enum {
  MOVE_FREE,
  MOVE_TO_ZERO,
  MOVE_ANY,
} Licence;

/* Returns what is left of the excess. */
static double shed(const SxDual *dual, guint group, double *c, double excess, double noise,
                   Licence licence) {
  for (gsize i = 0; i < dual->count && fabs(excess) > noise; i++) {
    if (dual->groups[i] != group || (licence == MOVE_FREE && !sx_dual_is_free(dual, i, c[i])) ||
        (licence == MOVE_TO_ZERO && c[i] * excess <= 0))
      continue;
    double bound = excess > 0 ? dual->lower[i] : dual->upper[i];
    double moved = fabs(bound - c[i]) <= fabs(excess) + noise ? bound : c[i] - excess;
    excess -= c[i] - moved;
    c[i] = moved;
  }
  return excess;
}

gboolean sx_dual_restore_sums(const SxDual *dual, double *coefficients) {
  gboolean changed = FALSE;
  for (guint group = 0; group < dual->n_groups; group++) {
    double mass = 0;
    double excess =
        sx_dual_loops()->add_coefficients(&(SxGroupState){dual, group, coefficients}, &mass) -
        dual->sums[group];
    double noise = SUM_PRECISION * (mass + fabs(dual->sums[group]));
    changed |= fabs(excess) > noise;
    for (Licence licence = MOVE_FREE; licence <= MOVE_ANY; licence++)
      excess = shed(dual, group, coefficients, excess, noise, licence);
  }
  return changed;
}

static double find_middle(SxExtremes extremes) {
  if (isinf(extremes.top))
    return isinf(extremes.bottom) ? 0 : extremes.bottom;
  return isinf(extremes.bottom) ? extremes.top : (extremes.top + extremes.bottom) / 2;
}

SxDualFigures sx_dual_measure(const SxDual *dual, const double *coefficients,
                              const double *residuals) {
  SxDualFigures figures = {0};
  for (guint group = 0; group < dual->n_groups; group++) {
    SxGroupState state = {dual, group, coefficients, residuals};
    SxExtremes extremes = sx_dual_loops()->find_extremes(&state);
    SxDualSums sums = sx_dual_loops()->add_up(&state);
    figures.objective += sums.linear - sums.quadratic / 2;
    figures.norm_squared += sums.quadratic;
    figures.mass += sums.mass;
    if (extremes.top - extremes.bottom > figures.violation) {
      figures.violation = extremes.top - extremes.bottom;
      figures.worst_group = group;
      figures.is_pinned = sums.n_free > 0;
    }
    if (group == 0) {
      figures.top = extremes.top;
      figures.bottom = extremes.bottom;
    }
    figures.n_bounded += (gsize)sums.n_bounded;
    figures.n_free += (gsize)sums.n_free;
    figures.biases[group] =
        sums.n_free > 0 ? sums.free_residuals / sums.n_free : find_middle(extremes);
  }
  return figures;
}

SxShortfall sx_dual_shortfall(const SxDual *dual, const double *coefficients,
                              const double *residuals, const double biases[SX_MAX_GROUPS],
                              double tolerance) {
  SxShortfall total = {0};
  for (guint group = 0; group < dual->n_groups; group++) {
    SxShortfall part = sx_dual_loops()->find_shortfall(
        &(SxGroupState){dual, group, coefficients, residuals}, biases[group], tolerance);
    total.gap += part.gap;
    total.n_violators += part.n_violators;
  }
  return total;
}
