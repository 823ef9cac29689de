#include "engine/kernels/gram.h"

#include "engine/base/error.h"
#include "engine/base/shared.h"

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
  double longest = 0;
  for (gsize i = 0; i < points->count; i++)
    longest = MAX(longest, diagonal[i]);

  /* A kernel is largest at an end of its argument's range. */
  double ends[] = {longest, -longest};
  if (kernel->type->capabilities & SX_KERNEL_OF_DISTANCE) {
    ends[1] = 0;
    memset(diagonal, 0, points->stride * sizeof *diagonal);
  }
  kernel->type->apply(kernel, ends, G_N_ELEMENTS(ends));
  double largest = MAX(fabs(ends[0]), fabs(ends[1]));
  if (!(largest <= LARGEST_VALUE && isfinite(4 * longest))) {
    g_set_error_literal(error, SX_ERROR, SX_ERROR_NUMERIC,
                        _("The kernel’s values are too large to compute with. Scale the data, or "
                          "lower the kernel’s parameters"));
    return NULL;
  }
  kernel->type->apply(kernel, diagonal, points->stride);

  SxGram *gram = sx_shared_new(sizeof *gram, clear_gram);
  *gram = (SxGram){*kernel, sx_shared_ref(points), g_steal_pointer(&diagonal), largest};
  return gram;
}

void sx_gram_column(const SxGram *gram, gsize column, double *out) {
  sx_kernel_column(&gram->kernel, gram->points, gram->points, column, out);
}

struct SxProduct {
  const SxGram *gram;
  double *weights, *values, *column;
  gsize next;
};

SxProduct *sx_product_new(const SxGram *gram, const double *weights) {
  gsize stride = gram->points->stride;
  SxProduct *product = g_new(SxProduct, 1);
  *product = (SxProduct){gram, sx_shared_copy(weights, stride * sizeof *weights),
                         sx_shared_array(double, stride), sx_shared_array(double, stride)};
  return product;
}

void sx_product_free(SxProduct *product) {
  sx_shared_unref(product->weights);
  sx_shared_unref(product->values);
  sx_shared_unref(product->column);
  g_free(product);
}

const double *sx_product_advance(SxProduct *product, SxBudget budget, SxPool *pool) {
  gsize count = product->gram->points->count;
  while (product->next < count) {
    gsize j = product->next++;
    if (product->weights[j] == 0)
      continue;
    sx_gram_column(product->gram, j, product->column);
    for (gsize i = 0; i < count; i++)
      product->values[i] += product->weights[j] * product->column[i];
    if (sx_budget_is_late(budget))
      return NULL;
  }
  return product->values;
}
