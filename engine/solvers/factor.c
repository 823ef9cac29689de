#include "engine/solvers/factor.h"

#include "engine/base/shared.h"
#include "engine/kernels/kernel_loops.h"

#include <string.h>

#define FIRST_CAPACITY 24
/* Room for the widest vector past the last row. It also keeps columns off the same cache sets. */
#define MARGIN 8
#define N_VECTORS (SX_FACTOR_SIDES + 3)

void sx_factor_clear(SxFactor *factor) {
  sx_shared_unref(factor->block);
}

static void grow(SxFactor *factor) {
  SxFactor grown = {factor->size, MAX(FIRST_CAPACITY, 2 * factor->capacity)};
  grown.stride = grown.capacity + MARGIN;
  grown.block = sx_shared_array(double, (N_VECTORS + grown.capacity) * grown.stride);
  for (gsize j = 0; factor->size > 0 && j < N_VECTORS + factor->size; j++)
    memcpy(grown.block + j * grown.stride, factor->block + j * factor->stride,
           factor->size * sizeof(double));
  grown.diagonal = grown.block;
  grown.inverse = grown.block + grown.stride;
  grown.scratch = grown.block + 2 * grown.stride;
  for (gsize side = 0; side < SX_FACTOR_SIDES; side++)
    grown.sides[side] = grown.block + (3 + side) * grown.stride;
  grown.columns = grown.block + N_VECTORS * grown.stride;
  sx_factor_clear(factor);
  *factor = grown;
}

double *sx_factor_prepare(SxFactor *factor) {
  if (factor->size == factor->capacity)
    grow(factor);
  return memset(factor->scratch, 0, factor->stride * sizeof(double));
}

void sx_factor_append(SxFactor *factor, double diagonal, const double entries[SX_FACTOR_SIDES]) {
  gsize row = factor->size++;
  for (gsize j = 0; j < row; j++)
    factor->columns[j * factor->stride + row] = factor->scratch[j];
  factor->diagonal[row] = diagonal;
  factor->inverse[row] = 1 / diagonal;
  for (gsize side = 0; side < SX_FACTOR_SIDES; side++)
    factor->sides[side][row] =
        (entries[side] - sx_kernel_loops()->dot(factor->scratch, factor->sides[side], row)) /
        diagonal;
}
