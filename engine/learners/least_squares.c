#include "engine/learners/least_squares.h"

#include "engine/base/shared.h"
#include "engine/kernels/kernel_loops.h"
#include "engine/learners/low_rank.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* The numbers in all directions together: 256 MB. A cycle ends when they are used up. */
#define MOST_ENTRIES ((gsize)32 << 20)
#define FEWEST_DIRECTIONS 8
#define MOST_DIRECTIONS 2000
#define MOST_CYCLES 40

/* What is left of an image that rounding alone keeps apart from the earlier ones. */
#define DEPENDENT 1e-14

struct SxLeastSquares {
  const SxGram *gram;
  gsize count, stride;
  double cost, tolerance;
  const double *signs;
  double *weights, *residuals;
  GPtrArray *directions; /* each followed by its image; the images are orthonormal */
  double *trial;         /* likewise; or, between cycles, the weights and K times them */
  SxSum *sum;            /* into the trial's image */
  SxLowRank *low_rank;
  gboolean is_checking;
  guint n_cycles;
  double least_error;
  SxLeastSquaresFit fit;
};

static double dot(const SxLeastSquares *self, const double *one, const double *other) {
  return sx_kernel_loops()->dot(one, other, self->count);
}

static void add_multiple(double *out, double factor, const double *values, gsize length) {
  sx_kernel_loops()->combine(values, length, length, &factor, 1, out);
}

/* Returns the mean that it removes. Among vectors that sum to zero, b drops out of the system. */
static double centre(const SxLeastSquares *self, double *values) {
  double mean = 0;
#pragma omp simd reduction(+ : mean)
  for (gsize i = 0; i < self->count; i++)
    mean += values[i];
  mean /= self->count;
  for (gsize i = 0; i < self->count; i++)
    values[i] -= mean;
  return mean;
}

static void begin_trial(SxLeastSquares *self, const double *direction) {
  double *trial = sx_shared_array(double, 2 * self->stride);
  memcpy(trial, direction, self->count * sizeof *trial);
  if (!self->is_checking)
    sx_low_rank_apply(self->low_rank, trial);
  centre(self, trial);
  g_clear_pointer(&self->sum, sx_sum_free);
  sx_shared_take(&self->trial, trial);
  self->sum = sx_gram_multiply(self->gram, trial, trial + self->stride);
}

SxLeastSquares *sx_least_squares_new(const SxGram *gram, const double *signs, double cost,
                                     double tolerance) {
  SxLeastSquares *self = g_new(SxLeastSquares, 1);
  gsize stride = gram->points->stride;
  *self = (SxLeastSquares){sx_shared_ref(gram),
                           gram->points->count,
                           stride,
                           cost,
                           tolerance,
                           sx_shared_ref(signs),
                           sx_shared_array(double, stride),
                           sx_shared_array(double, stride),
                           g_ptr_array_new_with_free_func((GDestroyNotify)sx_shared_unref),
                           .low_rank = sx_low_rank_new(gram, 1 / cost),
                           .is_checking = TRUE,
                           .least_error = INFINITY};
  begin_trial(self, self->weights);
  return self;
}

void sx_least_squares_free(SxLeastSquares *system) {
  g_clear_pointer(&system->sum, sx_sum_free);
  sx_low_rank_free(system->low_rank);
  g_ptr_array_unref(system->directions);
  gconstpointer owned[] = {system->gram,      system->signs, system->weights,
                           system->residuals, system->trial, system->fit.weights};
  for (gsize i = 0; i < G_N_ELEMENTS(owned); i++)
    sx_shared_unref(owned[i]);
  g_free(system);
}

/* Finds the residuals afresh, and keeps the best fit. Returns whether another cycle is worth it. */
static gboolean check(SxLeastSquares *self) {
  const double *weights = self->trial, *products = self->trial + self->stride;
  double mass = 0;
  for (gsize i = 0; i < self->count; i++) {
    self->residuals[i] = self->signs[i] - products[i] - weights[i] / self->cost;
    mass += fabs(weights[i]);
  }
  double bias = centre(self, self->residuals);
  double error = sqrt(dot(self, self->residuals, self->residuals));
  double rounding = DBL_EPSILON * mass * self->gram->largest;
  gboolean gains = error < 0.9 * self->least_error;
  if (error < self->least_error) {
    self->least_error = error;
    sx_shared_unref(self->fit.weights);
    self->fit = (SxLeastSquaresFit){sx_shared_copy(weights, self->stride * sizeof *weights), bias,
                                    dot(self, weights, products), MAX(error, rounding)};
  }
  gboolean goes_on = gains && error > MAX(self->tolerance, rounding);
  self->fit.gave_up = goes_on && ++self->n_cycles > MOST_CYCLES;
  return goes_on && !self->fit.gave_up;
}

/* Moves along the trial direction. Returns the next one, or NULL to end the cycle. */
static const double *iterate(SxLeastSquares *self) {
  double *direction = self->trial, *image = direction + self->stride;
  add_multiple(image, 1 / self->cost, direction, self->stride);
  centre(self, image);
  double before = sqrt(dot(self, image, image));
  for (guint k = 0; k < self->directions->len; k++) {
    const double *earlier = self->directions->pdata[k];
    add_multiple(direction, -dot(self, image, earlier + self->stride), earlier, 2 * self->stride);
  }
  double length = sqrt(dot(self, image, image));
  if (!(length > DEPENDENT * before))
    return NULL;
  for (gsize i = 0; i < 2 * self->stride; i++)
    direction[i] /= length;
  g_ptr_array_add(self->directions, sx_shared_ref(direction));
  double move = dot(self, self->residuals, image);
  add_multiple(self->weights, move, direction, self->stride);
  add_multiple(self->residuals, -move, image, self->stride);
  double error = sqrt(dot(self, self->residuals, self->residuals));
  gsize used = self->directions->len;
  gboolean is_full = used >= MIN(MOST_DIRECTIONS, self->count) ||
                     (used >= FEWEST_DIRECTIONS && 2 * self->stride * (used + 1) > MOST_ENTRIES);
  if (error <= self->tolerance / 2 || is_full)
    return NULL;
  /* Residuals that have hardly moved would give the same direction again. */
  return fabs(move) > error / 10 ? self->residuals : image;
}

const SxLeastSquaresFit *sx_least_squares_advance(SxLeastSquares *system, SxBudget budget,
                                                  SxPool *pool) {
  while (sx_low_rank_advance(system->low_rank, budget) &&
         sx_sum_advance(system->sum, budget, pool)) {
    if (system->is_checking && !check(system))
      return &system->fit;
    const double *next = system->is_checking ? system->residuals : iterate(system);
    system->is_checking = !next;
    begin_trial(system, next ? next : system->weights);
    if (!next)
      g_ptr_array_set_size(system->directions, 0);
    if (sx_budget_is_late(budget))
      break;
  }
  return NULL;
}
