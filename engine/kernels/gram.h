/* The matrix K_ij = K(x_i, x_j) of a set of points, as an operator: it is never formed whole. */
#pragma once

#include "engine/base/budget.h"
#include "engine/base/pool.h"
#include "engine/kernels/kernel.h"

/* Shared and immutable. Arrays are as long as the points' stride. */
typedef struct {
  SxKernel kernel;
  const SxPoints *points;
  const double *diagonal;
  double largest; /* no entry is larger in magnitude */
} SxGram;

/* Fails, and suggests scaling, where the kernel's values would overflow. */
const SxGram *sx_gram_new(const SxKernel *kernel, const SxPoints *points, GError **error);

void sx_gram_column(const SxGram *gram, gsize column, double *out);

/* K·weights, in slices short enough to pause between. */
typedef struct SxProduct SxProduct;

SxProduct *sx_product_new(const SxGram *gram, const double *weights);
void sx_product_free(SxProduct *product);

/* Does some work even when late. Returns the product once it is whole, and NULL until then. */
const double *sx_product_advance(SxProduct *product, SxBudget budget, SxPool *pool);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxProduct, sx_product_free)
