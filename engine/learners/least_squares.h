/* Solves (K + I/C)·c + b = y with Σ c_i = 0, never forming K.
 *
 * Each iteration takes one kernel sum, and finds the least residual over all directions so far
 * (generalised conjugate residuals). That needs no definite kernel; with one, a low-rank likeness
 * of K leaves few iterations to do. The result never depends on pauses or threads. */
#pragma once

#include "engine/kernels/gram.h"

typedef struct SxLeastSquares SxLeastSquares;

/* Its arrays are shared blocks. */
typedef struct {
  const double *weights; /* c */
  double bias;
  double norm_squared; /* c·K·c */
  double error;        /* the length of the system's residual, or rounding if that is more */
  gboolean gave_up;    /* while it was still gaining */
} SxLeastSquaresFit;

SxLeastSquares *sx_least_squares_new(const SxGram *gram, const double *signs, double cost,
                                     double tolerance);
void sx_least_squares_free(SxLeastSquares *system);

/* Does some work even when late. Returns the fit, which the system owns, once there is one. */
const SxLeastSquaresFit *sx_least_squares_advance(SxLeastSquares *system, SxBudget budget,
                                                  SxPool *pool);
