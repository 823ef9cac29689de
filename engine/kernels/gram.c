#include "engine/kernels/gram.h"

#include "engine/base/error.h"
#include "engine/base/shared.h"
#include "engine/kernels/kernel_loops.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Leaves room to multiply by squared sums of multipliers. */
#define LARGEST_VALUE 1e200

static void clear_gram(gpointer block) {
  const SxGram *gram = block;
  sx_shared_unref(gram->points);
  sx_shared_unref(gram->diagonal);
}

const SxGram *sx_gram_new(const SxKernel *kernel, const SxPoints *points, GError **error) {
  sx_autoshared double *diagonal = sx_shared_array(double, points->stride);
  for (gsize feature = 0; feature < points->dimensions; feature++) {
    const double *x = sx_points_feature(points, feature);
    for (gsize i = 0; i < points->stride; i++)
      diagonal[i] += x[i] * x[i];
  }
  double longest = sx_kernel_loops()->find_range(diagonal, points->stride).high;

  /* A kernel is largest at an end of its argument's range. */
  gboolean of_distance = kernel->type->capabilities & SX_KERNEL_OF_DISTANCE;
  double ends[] = {of_distance ? 0 : -longest, longest};
  kernel->type->apply(kernel, ends, G_N_ELEMENTS(ends));
  double largest = MAX(fabs(ends[0]), fabs(ends[1]));
  if (!(largest <= LARGEST_VALUE && isfinite(4 * longest))) {
    g_set_error_literal(error, SX_ERROR, SX_ERROR_NUMERIC,
                        _("The kernel’s values are too large to compute with. Scale the data, or "
                          "lower the kernel’s parameters"));
    return NULL;
  }
  if (!of_distance)
    kernel->type->apply(kernel, diagonal, points->stride);
  for (gsize i = 0; of_distance && i < points->stride; i++)
    diagonal[i] = ends[0];

  SxGram *gram = sx_shared_new(sizeof *gram, clear_gram);
  *gram = (SxGram){*kernel, sx_shared_ref(points), g_steal_pointer(&diagonal), largest};
  return gram;
}

void sx_gram_column(const SxGram *gram, gsize column, double *out) {
  sx_kernel_column(&gram->kernel, gram->points, gram->points, column, out);
}

const SxGram *sx_gram_select(const SxGram *gram, const guint32 *indices, gsize count) {
  const SxPoints *points = sx_points_select(gram->points, indices, count);
  double *diagonal = sx_shared_array(double, points->stride);
  for (gsize i = 0; i < count; i++)
    diagonal[i] = gram->diagonal[indices[i]];
  SxGram *part = sx_shared_new(sizeof *part, clear_gram);
  *part = (SxGram){gram->kernel, points, diagonal, gram->largest};
  return part;
}

SxSum *sx_gram_multiply(const SxGram *gram, const double *weights, double *out) {
  sx_autoshared const double *nonzero = NULL;
  sx_autoshared const SxPoints *centres = sx_gram_gather(gram, weights, &nonzero);
  return sx_sum_new(&gram->kernel, gram->points, centres, nonzero, out);
}

const SxPoints *sx_gram_gather(const SxGram *gram, const double *weights, const double **nonzero) {
  g_autofree guint32 *indices = g_new0(guint32, gram->points->count);
  gsize count = 0;
  for (gsize i = 0; i < gram->points->count; i++) {
    indices[count] = i;
    count += fabs(weights[i]) > 0;
  }
  double *gathered = sx_shared_array(double, count);
  for (gsize i = 0; i < count; i++)
    gathered[i] = weights[indices[i]];
  *nonzero = gathered;
  return sx_points_select(gram->points, indices, count);
}
