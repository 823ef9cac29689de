#include "engine/solvers/factor.h"

#include "engine/base/lanes.h"

#include <math.h>
#include <string.h>

/* Columns taken at a time. */
#define BLOCK 4

static void solve(const SxFactor *factor, double *x) {
  const gsize size = factor->size, stride = factor->stride;
  for (gsize first = 0; first < size; first += BLOCK) {
    const double *columns = factor->columns + first * stride;
    double known[BLOCK];
    SX_UNROLLED_FOR (j, BLOCK) {
      double rest = x[first + j];
      SX_UNROLLED_FOR (k, j) {
        rest -= known[k] * columns[k * stride + first + j];
      }
      x[first + j] = known[j] = rest * factor->inverse[first + j];
    }
    for (gsize i = first + BLOCK; i < size; i += SX_LANES) {
      SxLanes rest = sx_load(x + i);
      SX_UNROLLED_FOR (j, BLOCK) {
        rest -= known[j] * sx_load(columns + j * stride + i);
      }
      sx_store(x + i, rest);
    }
  }
}

static void solve_transposed(const SxFactor *factor, double *x) {
  const gsize size = factor->size, stride = factor->stride;
  for (gsize block = (size + BLOCK - 1) / BLOCK; block-- > 0;) {
    gsize first = block * BLOCK;
    const double *columns = factor->columns + first * stride;
    /* From the far end, since the nearest entries of x have only just been stored. */
    SxLanes sums[BLOCK] = {0}, more[BLOCK] = {0};
    gsize n_vectors = (MAX(size, first + BLOCK) - first - BLOCK + SX_LANES - 1) / SX_LANES;
    gsize i = first + BLOCK + n_vectors * SX_LANES;
    for (; n_vectors >= 2; n_vectors -= 2) {
      i -= (gsize)2 * SX_LANES;
      SX_UNROLLED_FOR (j, BLOCK) {
        more[j] += sx_load(columns + j * stride + i + SX_LANES) * sx_load(x + i + SX_LANES);
        sums[j] += sx_load(columns + j * stride + i) * sx_load(x + i);
      }
    }
    SX_UNROLLED_FOR (j, BLOCK) {
      sums[j] += more[j];
      if (n_vectors > 0)
        sums[j] += sx_load(columns + j * stride + first + BLOCK) * sx_load(x + first + BLOCK);
    }
    double known[BLOCK];
    SX_UNROLLED_FOR (done, BLOCK) {
      gsize j = BLOCK - 1 - done;
      double rest = x[first + j] - sx_lanes_sum(sums[j]);
      SX_UNROLLED_FOR (k, done) {
        rest -= known[k] * columns[j * stride + first + BLOCK - 1 - k];
      }
      x[first + j] = known[done] = rest * factor->inverse[first + j];
    }
  }
}

/* Rotates the spare column into column j, which moves one place up and to the left. */
static inline void absorb(SxFactor *factor, gsize j, double spare_sides[SX_FACTOR_SIDES]) {
  double *spare = factor->scratch, *column = factor->columns + j * factor->stride;
  double *moved = column - factor->stride - 1;
  double length = sqrt(factor->diagonal[j] * factor->diagonal[j] + spare[j] * spare[j]);
  double inverse = 1 / length, cosine = factor->diagonal[j] * inverse, sine = spare[j] * inverse;
  factor->diagonal[j - 1] = length;
  factor->inverse[j - 1] = inverse;
  SX_UNROLLED_FOR (side, SX_FACTOR_SIDES) {
    double value = factor->sides[side][j];
    factor->sides[side][j - 1] = cosine * value + sine * spare_sides[side];
    spare_sides[side] = cosine * spare_sides[side] - sine * value;
  }
  /* Starting on a vector's boundary only spills onto and above the diagonal, which nobody reads. */
  const gsize size = factor->size;
  for (gsize i = (j + 1) / SX_LANES * SX_LANES; i <= size; i += SX_LANES) {
    SxLanes value = sx_load(column + i), other = sx_load(spare + i);
    sx_store(moved + i, cosine * value + sine * other);
    sx_store(spare + i, cosine * other - sine * value);
  }
}

static void remove_row(SxFactor *factor, gsize row) {
  const gsize last = factor->size - 1, stride = factor->stride;
  double spare_sides[SX_FACTOR_SIDES];
  for (gsize side = 0; side < SX_FACTOR_SIDES; side++)
    spare_sides[side] = factor->sides[side][row];
  memcpy(factor->scratch, factor->columns + row * stride, stride * sizeof(double));
  for (double *entry = factor->columns + row; entry < factor->columns + row * stride;
       entry += stride)
    memmove(entry, entry + 1, (factor->size - row) * sizeof *entry);
  for (gsize j = row + 1; j <= last; j++)
    absorb(factor, j, spare_sides);
  factor->diagonal[last] = factor->inverse[last] = 0;
  for (gsize side = 0; side < SX_FACTOR_SIDES; side++)
    factor->sides[side][last] = 0;
  factor->size = last;
}

const SxFactorLoops SX_LOOPS(sx_factor_loops) = {solve, solve_transposed, remove_row};
