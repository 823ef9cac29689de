/* The vector loops behind kernels. */
#pragma once

#include "engine/base/vectors.h"
#include "engine/data/points.h"

typedef struct {
  const SxPoints *points;
  gsize first, count;
} SxSpan;

typedef struct {
  double low, high;
} SxRange;

typedef struct {
  /* These three work in place, on any count: exp(scale·x) for scale·x ≤ 0, tanh(scale·x + offset)
   * and (scale·x + offset)^degree. The exponential is exactly zero below 1e-130, so that no later
   * product is a slow subnormal. */
  void (*exponential)(double *values, gsize count, double scale);
  void (*tangent)(double *values, gsize count, double scale, double offset);
  void (*power)(double *values, gsize count, double scale, double offset, guint degree);

  /* Below, `points.count` and `length` are multiples of SX_POINTS_PADDING. */

  /* out[j · points.count + i] = ‖x_i − z_j‖², or x_i·z_j. */
  void (*compare)(gboolean by_distance, SxSpan points, SxSpan centres, double *out);
  /* out[i] += Σ_j weights[j] · columns[j · stride + i], for i below `length`. */
  void (*combine)(const double *columns, gsize stride, gsize length, const double *weights,
                  gsize n_columns, double *out);

  /* Of any count. */
  double (*dot)(const double *one, const double *other, gsize count);
  SxRange (*find_range)(const double *values, gsize count);
} SxKernelLoops;

SX_DECLARE_LOOPS(SxKernelLoops, sx_kernel_loops)
