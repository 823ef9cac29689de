#include "engine/learners/low_rank.h"

#include "engine/base/shared.h"
#include "engine/kernels/kernel_loops.h"
#include "engine/solvers/factor.h"

#include <cblas.h>
#include <math.h>
#include <string.h>

/* Columns are found a block at a time, which reads the earlier ones that much less often. */
#define BLOCK 16
#define MOST_ENTRIES ((gsize)16 << 20)
#define MOST_RANK 2000

/* Over the ridge. That much, spread over many eigenvalues, costs only a few iterations. */
#define MOST_REMAINDER 30

/* Relative to K's trace. Rounding would swamp the inverse with a smaller ridge. */
#define LEAST_RIDGE 1e-12

/* A pivot that the earlier ones of its block have shrunk below this share is left out. */
#define LEAST_NOVELTY 0.01

struct SxLowRank {
  const SxGram *gram;
  int count, stride;
  gsize most_rank;
  double ridge;
  double *remainder; /* the diagonal of K − L·Lᵀ */
  GPtrArray *blocks; /* of BLOCK columns of L each; those left out are zero */
  SxFactor factor;   /* of Lᵀ·L + ridge·I */
  gboolean is_complete;
};

static double find_trace(const SxLowRank *self) {
  return cblas_dasum(self->count, self->remainder, 1);
}

SxLowRank *sx_low_rank_new(const SxGram *gram, double ridge) {
  const SxPoints *points = gram->points;
  SxLowRank *self = g_new(SxLowRank, 1);
  *self = (SxLowRank){gram,
                      (int)points->count,
                      (int)points->stride,
                      .most_rank = MIN(MOST_RANK, MOST_ENTRIES / points->stride),
                      .remainder = g_memdup2(gram->diagonal, points->count * sizeof(double)),
                      g_ptr_array_new_with_free_func((GDestroyNotify)sx_shared_unref),
                      .is_complete = gram->kernel.indefinite};
  self->ridge = MAX(ridge, LEAST_RIDGE * find_trace(self));
  return self;
}

void sx_low_rank_free(SxLowRank *self) {
  sx_factor_clear(&self->factor);
  g_ptr_array_unref(self->blocks);
  g_free(self->remainder);
  g_free(self);
}

/* At even steps through the remainder: the largest entries would all be neighbours. */
static void choose_pivots(const SxLowRank *self, double trace, int pivots[BLOCK]) {
  double passed = 0;
  for (int k = 0, point = 0; k < BLOCK; k++) {
    for (; point + 1 < self->count && passed + self->remainder[point] < trace * (k + 0.5) / BLOCK;
         point++)
      passed += self->remainder[point];
    pivots[k] = point;
  }
}

/* The pivots' columns of K − L·Lᵀ. */
static double *find_columns(const SxLowRank *self, const int pivots[BLOCK]) {
  gsize stride = self->stride;
  double *block = sx_shared_array(double, BLOCK *stride), rows[BLOCK][BLOCK];
  for (gsize k = 0; k < BLOCK; k++)
    sx_gram_column(self->gram, pivots[k], block + k * stride);
  for (guint b = 0; b < self->blocks->len; b++) {
    const double *earlier = self->blocks->pdata[b];
    for (gsize k = 0; k < BLOCK; k++)
      cblas_dcopy(BLOCK, earlier + pivots[k], self->stride, rows[k], 1);
    cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, self->count, BLOCK, BLOCK, -1, earlier,
                self->stride, rows[0], BLOCK, 1, block, self->stride);
  }
  return block;
}

/* Turns those columns into L's. Returns whether any is of use. */
static gboolean factorise(SxLowRank *self, const int pivots[BLOCK], double *block) {
  double least[BLOCK];
  gboolean is_useful = FALSE;
  for (gsize k = 0; k < BLOCK; k++)
    least[k] =
        MAX(LEAST_NOVELTY * self->remainder[pivots[k]], 1e-13 * self->gram->diagonal[pivots[k]]);
  for (int k = 0; k < BLOCK; k++) {
    double *column = block + (gsize)k * self->stride;
    cblas_dgemv(CblasColMajor, CblasNoTrans, self->count, k, -1, block, self->stride,
                block + pivots[k], self->stride, 1, column, 1);
    double scale = column[pivots[k]] > least[k] ? 1 / sqrt(column[pivots[k]]) : 0;
    is_useful |= scale > 0;
    for (int i = 0; i < self->count; i++) {
      column[i] *= scale;
      self->remainder[i] = MAX(0, self->remainder[i] - column[i] * column[i]);
    }
  }
  return is_useful;
}

static void extend_factor(SxLowRank *self, const double *block) {
  gsize rank = (gsize)self->blocks->len * BLOCK;
  g_autofree double *products = g_new0(double, rank *BLOCK);
  for (gsize b = 0; b < self->blocks->len; b++)
    cblas_dgemm(CblasColMajor, CblasTrans, CblasNoTrans, BLOCK, BLOCK, self->count, 1,
                self->blocks->pdata[b], self->stride, block, self->stride, 0, products + b * BLOCK,
                (int)rank);
  for (gsize k = 0; k < BLOCK; k++) {
    gsize size = self->factor.size;
    double *row = memcpy(sx_factor_prepare(&self->factor), products + k * rank, size * sizeof *row);
    sx_factor_loops()->solve(&self->factor, row);
    double left = products[k * rank + size] - sx_kernel_loops()->dot(row, row, size);
    sx_factor_append(&self->factor, sqrt(MAX(left + self->ridge, self->ridge)),
                     (double[SX_FACTOR_SIDES]){0});
  }
}

static gboolean add_block(SxLowRank *self) {
  double trace = find_trace(self);
  if (trace <= MOST_REMAINDER * self->ridge || self->factor.size + BLOCK > self->most_rank)
    return FALSE;
  int pivots[BLOCK];
  choose_pivots(self, trace, pivots);
  sx_autoshared double *block = find_columns(self, pivots);
  if (!factorise(self, pivots, block))
    return FALSE;
  g_ptr_array_add(self->blocks, sx_shared_ref(block));
  extend_factor(self, block);
  return TRUE;
}

gboolean sx_low_rank_advance(SxLowRank *self, SxBudget budget) {
  while (!self->is_complete) {
    self->is_complete = !add_block(self);
    if (sx_budget_is_late(budget))
      break;
  }
  return self->is_complete;
}

/* Woodbury's identity. */
void sx_low_rank_apply(SxLowRank *self, double *values) {
  double *shares = sx_factor_prepare(&self->factor);
  for (gsize b = 0; b < self->blocks->len; b++)
    cblas_dgemv(CblasColMajor, CblasTrans, self->count, BLOCK, 1, self->blocks->pdata[b],
                self->stride, values, 1, 0, shares + b * BLOCK, 1);
  sx_factor_loops()->solve(&self->factor, shares);
  sx_factor_loops()->solve_transposed(&self->factor, shares);
  for (gsize b = 0; b < self->blocks->len; b++)
    cblas_dgemv(CblasColMajor, CblasNoTrans, self->count, BLOCK, -1, self->blocks->pdata[b],
                self->stride, shares + b * BLOCK, 1, 1, values, 1);
}
