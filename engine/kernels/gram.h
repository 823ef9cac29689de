/* The matrix K_ij = K(x_i, x_j) of a set of points, as an operator: it is never formed whole. */
#pragma once

#include "engine/kernels/sum.h"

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

/* The matrix of some of the points. */
const SxGram *sx_gram_select(const SxGram *gram, const guint32 *indices, gsize count);

/* Begins out += K·weights. `gram` and `out` must outlive the sum. */
SxSum *sx_gram_multiply(const SxGram *gram, const double *weights, double *out);

/* The points whose weights are not zero, and those weights. Both are new references. */
const SxPoints *sx_gram_gather(const SxGram *gram, const double *weights, const double **nonzero);
