#include "engine/model/grid.h"

#include "engine/base/shared.h"
#include "engine/model/expansion.h"
#include "engine/model/neighbours.h"

#include <cblas.h>
#include <float.h>
#include <math.h>

#define CENTRES_PER_TURN 256
#define KERNEL_VALUES_PER_NEIGHBOUR 100 /* as dear as finding one */
/* Fixed, so that sums do not depend on the number of threads. */
#define MOST_LANES 8
/* Far from its centres the score is the bias, and this share of it is too little to move a
 * contour. */
#define NEGLIGIBLE 1e-9
/* exp(−this) is about the smallest normal double. */
#define DEEPEST_EXPONENT 700

typedef struct {
  const SxExpansion *expansion;
  const SxGrid *grid;
  SxTask *task;
  guint n_lanes;
  double *sums; /* a grid for each lane */
} Summation;

static const SxExpansion *expansion_with(const SxPredictor *predictor,
                                         SxKernelCapabilities capability) {
  const SxExpansion *expansion = sx_expansion_of(predictor);
  return expansion && expansion->kernel.type->capabilities & capability ? expansion : NULL;
}

static SxPoints *list_crossings(const SxGrid *grid) {
  SxPoints *points = sx_points_new((gsize)grid->columns * grid->lines, 2);
  for (gsize line = 0, i = 0; line < grid->lines; line++)
    for (guint column = 0; column < grid->columns; column++, i++) {
      sx_points_feature(points, 0)[i] = grid->xs[column];
      sx_points_feature(points, 1)[i] = grid->ys[line];
    }
  return points;
}

/* factors[place * count + centre], the kernel along one axis. */
static void find_factors(const SxKernel *kernel, const double *places, guint n_places,
                         const double *centres, gsize count, double *factors) {
  for (gsize place = 0; place < n_places; place++) {
    double at = places[place], *row = factors + place * count;
#pragma omp simd
    for (gsize j = 0; j < count; j++)
      row[j] = (at - centres[j]) * (at - centres[j]);
  }
  kernel->type->apply(kernel, factors, n_places * count);
}

/* K(x,z) = k(x₁,z₁)·k(x₂,z₂), so the grid is one matrix product. */
static void add_separable(const SxExpansion *expansion, gsize first, gsize count,
                          const SxGrid *grid, double *sums) {
  g_autofree double *across = g_new(double, (grid->columns + grid->lines) * count);
  double *down = across + grid->columns * count;
  find_factors(&expansion->kernel, grid->xs, grid->columns,
               sx_points_feature(expansion->centres, 0) + first, count, across);
  find_factors(&expansion->kernel, grid->ys, grid->lines,
               sx_points_feature(expansion->centres, 1) + first, count, down);
  const double *weights = expansion->weights + first;
  for (gsize line = 0; line < grid->lines; line++) {
#pragma omp simd
    for (gsize j = 0; j < count; j++)
      down[line * count + j] *= weights[j];
  }
  cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)grid->lines, (int)grid->columns,
              (int)count, 1, down, (int)count, across, (int)count, 1, sums, (int)grid->columns);
}

static void add_pointwise(const SxExpansion *expansion, gsize first, gsize count,
                          const SxPoints *crossings, double *sums) {
  guint32 chosen[CENTRES_PER_TURN];
  for (gsize j = 0; j < count; j++)
    chosen[j] = first + j;
  sx_autoshared const SxPoints *centres = sx_points_select(expansion->centres, chosen, count);
  sx_kernel_accumulate(&expansion->kernel, crossings, centres, expansion->weights + first, sums);
}

static void sum_lane(gsize lane, gpointer data) {
  const Summation *job = data;
  const SxExpansion *expansion = job->expansion;
  double *sums = job->sums + lane * job->grid->columns * job->grid->lines;
  gboolean separable = expansion->kernel.type->capabilities & SX_KERNEL_SEPARABLE;
  sx_autoshared const SxPoints *crossings = separable ? NULL : list_crossings(job->grid);
  gsize end = expansion->centres->count * (lane + 1) / job->n_lanes;
  for (gsize first = expansion->centres->count * lane / job->n_lanes;
       first < end && !sx_task_is_cancelled(job->task); first += CENTRES_PER_TURN) {
    gsize count = MIN(end - first, CENTRES_PER_TURN);
    if (separable)
      add_separable(expansion, first, count, job->grid, sums);
    else
      add_pointwise(expansion, first, count, crossings, sums);
  }
}

void sx_grid_score(const SxPredictor *predictor, const SxGrid *grid, SxPool *pool, SxTask *task,
                   double *scores) {
  const SxExpansion *expansion = sx_expansion_of(predictor);
  if (!expansion) {
    sx_autoshared const SxPoints *crossings = list_crossings(grid);
    sx_predictor_score(predictor, crossings, scores);
    return;
  }
  gsize size = (gsize)grid->columns * grid->lines;
  guint n_lanes = CLAMP(expansion->centres->count / (4 * (gsize)CENTRES_PER_TURN), 1, MOST_LANES);
  g_autofree double *sums = g_new0(double, n_lanes *size);
  sx_pool_for(pool, n_lanes, sum_lane, &(Summation){expansion, grid, task, n_lanes, sums});
  for (gsize i = 0; i < size; i++) {
    for (guint lane = 1; lane < n_lanes; lane++)
      sums[i] += sums[lane * size + i];
    scores[i] = sums[i] + expansion->bias;
  }
}

/* Beyond this distance all bumps together are negligible. With no bias, their tails alone decide
 * the sign, so they count for as long as they can be told from zero. */
static double squared_reach(const SxExpansion *expansion) {
  double mass = cblas_dasum((int)expansion->centres->count, expansion->weights, 1);
  double exponent = log(mass / (NEGLIGIBLE * MIN(fabs(expansion->bias), 1)));
  return (exponent < DEEPEST_EXPONENT ? MAX(exponent, 1) : DEEPEST_EXPONENT) /
         expansion->kernel.gamma;
}

static const SxPredictor *drop_distant(const SxExpansion *expansion, SxBounds bounds) {
  const SxPoints *centres = expansion->centres;
  const double *xs = sx_points_feature(centres, 0), *ys = sx_points_feature(centres, 1);
  double limit = squared_reach(expansion);
  g_autofree guint32 *kept = g_new0(guint32, centres->count + 1);
  gsize count = 0;
  for (gsize j = 0; j < centres->count; j++) {
    double across = xs[j] - CLAMP(xs[j], bounds.x_min, bounds.x_max);
    double down = ys[j] - CLAMP(ys[j], bounds.y_min, bounds.y_max);
    kept[count] = j;
    count += across * across + down * down <= limit;
  }
  if (count == centres->count)
    return sx_shared_ref(expansion);
  double *weights = sx_shared_array(double, count);
  for (gsize j = 0; j < count; j++)
    weights[j] = expansion->weights[kept[j]];
  return sx_expansion_new(&expansion->kernel, sx_points_select(centres, kept, count), weights,
                          expansion->bias);
}

const SxPredictor *sx_predictor_within(const SxPredictor *predictor, SxBounds bounds) {
  const SxExpansion *expansion = sx_expansion_of(predictor);
  double w[2];
  if (expansion && sx_expansion_get_normal(expansion, w))
    return sx_expansion_new_linear(w, 2, expansion->bias);
  if (expansion && expansion->kernel.type->capabilities & SX_KERNEL_SEPARABLE)
    return drop_distant(expansion, bounds);
  return sx_shared_ref(predictor);
}

double sx_predictor_bump_size(const SxPredictor *predictor) {
  const SxExpansion *expansion = expansion_with(predictor, SX_KERNEL_SEPARABLE);
  return expansion ? sqrt(0.5 / expansion->kernel.gamma) : INFINITY;
}

guint sx_predictor_degree(const SxPredictor *predictor) {
  const SxExpansion *expansion = expansion_with(predictor, SX_KERNEL_POLYNOMIAL);
  return expansion ? expansion->kernel.degree : G_MAXUINT;
}

gsize sx_predictor_cost(const SxPredictor *predictor) {
  const SxExpansion *expansion = sx_expansion_of(predictor);
  const SxNeighbours *neighbours = sx_neighbours_of(predictor);
  if (neighbours)
    return (gsize)KERNEL_VALUES_PER_NEIGHBOUR * neighbours->k;
  return expansion ? expansion->centres->count : 1;
}

double sx_predictor_noise(const SxPredictor *predictor, double x, double y) {
  const SxExpansion *expansion = sx_expansion_of(predictor);
  if (!expansion)
    return 0;
  sx_autoshared const SxPoints *point = list_crossings(&(SxGrid){&x, &y, 1, 1});
  sx_autoshared double *column = sx_shared_array(double, expansion->centres->stride);
  sx_kernel_column(&expansion->kernel, expansion->centres, point, 0, column);
  double mass = fabs(expansion->bias);
  for (gsize j = 0; j < expansion->centres->count; j++)
    mass += fabs(expansion->weights[j] * column[j]);
  return DBL_EPSILON * mass;
}
