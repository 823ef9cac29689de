/* out[i] += Σ_j weights[j] · K(points[i], centres[j]), exact to rounding, by the cheapest route and
 * in slices short enough to pause between. The result never depends on pauses or threads. */
#pragma once

#include "engine/base/budget.h"
#include "engine/base/pool.h"
#include "engine/kernels/kernel.h"

typedef struct SxSum SxSum;

/* `points` and `out` must outlive the sum; the rest need not. */
SxSum *sx_sum_new(const SxKernel *kernel, const SxPoints *points, const SxPoints *centres,
                  const double *weights, double *out);
void sx_sum_free(SxSum *sum);

/* The whole work, in units of about a nanosecond. The same on every processor. */
double sx_sum_cost(const SxSum *sum);

/* Does some work even when late, and returns TRUE once `out` is complete. */
gboolean sx_sum_advance(SxSum *sum, SxBudget budget, SxPool *pool);

/* The work of one value of a kernel, in the units of sx_sum_cost(). */
static inline double sx_kernel_cost(const SxKernel *kernel, gsize dimensions) {
  return (kernel->type->capabilities & SX_KERNEL_POLYNOMIAL ? 0.3 : 0.9) + 0.06 * dimensions;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxSum, sx_sum_free)
