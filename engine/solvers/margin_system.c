#include "engine/solvers/margin_system.h"

#include "engine/base/shared.h"
#include "engine/kernels/kernel_loops.h"

#include <math.h>

/* Over the largest kernel value. With less, rounding would decide the factor's pivots. */
#define LEAST_RIDGE 1e-13

enum {
  TARGETS,
  ONES,
};

void sx_margin_system_init(SxMarginSystem *system, const SxDual *dual) {
  *system = (SxMarginSystem){dual, g_array_new(FALSE, FALSE, sizeof(gint32)),
                             .members = g_array_new(FALSE, FALSE, sizeof(guint32))};
}

void sx_margin_system_unshare(SxMarginSystem *copy) {
  const GArray *changes = copy->changes;
  sx_margin_system_init(copy, copy->dual);
  g_array_append_vals(copy->changes, changes->data, changes->len);
}

void sx_margin_system_clear(SxMarginSystem *system) {
  g_array_unref(system->changes);
  g_array_unref(system->members);
  sx_factor_clear(&system->factor);
}

void sx_margin_system_add(SxMarginSystem *system, gsize point) {
  g_array_append_vals(system->changes, &(gint32){(gint32)point}, 1);
}

void sx_margin_system_remove(SxMarginSystem *system, gsize row) {
  g_array_append_vals(system->changes, &(gint32){-1 - (gint32)row}, 1);
}

/* A constant added to K changes nothing where Σc = 0, and keeps the origin from being singular. */
static void append(SxMarginSystem *system, guint32 point) {
  const SxDual *dual = system->dual;
  const SxGram *gram = dual->gram;
  SxFactor *factor = &system->factor;
  g_array_append_val(system->members, point);
  sx_autoshared const SxGram *part =
      sx_gram_select(gram, &g_array_index(system->members, guint32, 0), factor->size + 1);
  sx_autoshared double *column = sx_shared_array(double, part->points->stride);
  sx_gram_column(part, factor->size, column);
  double *row = sx_factor_prepare(factor);
  for (gsize k = 0; k < factor->size; k++)
    row[k] = column[k] + gram->largest;
  sx_factor_loops()->solve(factor, row);
  double ridge = MAX(sx_margin_system_ridge(dual, point), LEAST_RIDGE * gram->largest);
  double rest =
      gram->diagonal[point] + gram->largest - sx_kernel_loops()->dot(row, row, factor->size);
  sx_factor_append(factor, sqrt(MAX(rest, 0) + ridge),
                   (const double[SX_FACTOR_SIDES]){[TARGETS] = dual->targets[point], [ONES] = 1});
}

gboolean sx_margin_system_catch_up(SxMarginSystem *system, SxBudget budget) {
  while (system->n_applied < system->changes->len) {
    gint32 change = g_array_index(system->changes, gint32, system->n_applied++);
    if (change >= 0) {
      append(system, change);
    } else {
      sx_factor_loops()->remove(&system->factor, -1 - change);
      g_array_remove_index(system->members, -1 - change);
    }
    if (sx_budget_is_late(budget))
      break;
  }
  return system->n_applied == system->changes->len;
}

const double *sx_margin_system_solve(SxMarginSystem *system) {
  SxFactor *factor = &system->factor;
  double *c = sx_factor_prepare(factor);
  const double *targets = factor->sides[TARGETS], *ones = factor->sides[ONES];
  double bias = sx_kernel_loops()->dot(ones, targets, factor->size) /
                sx_kernel_loops()->dot(ones, ones, factor->size);
  for (gsize k = 0; k < factor->size; k++)
    c[k] = targets[k] - bias * ones[k];
  sx_factor_loops()->solve_transposed(factor, c);
  return c;
}
