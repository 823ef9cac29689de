/* Sums of Gaussians or polynomials in the plane, at a cost that does not grow with points ×
 * centres.
 *
 * With u = √(2γ)·(x − origin), and s likewise for z,
 *
 *   exp(−γ‖x−z‖²) = e^(−‖u‖²/2) · e^(−‖s‖²/2) · Σ (u₁s₁)^a · (u₂s₂)^b / (a!·b!)
 *
 * so the centres add up into one polynomial. The terms' magnitudes sum to at most 1, which keeps
 * rounding as small as in the plain sum, and those of degree a + b fall off as a Poisson
 * distribution with mean ‖u‖·‖s‖. The series is cut where its tail is below rounding too.
 *
 * A polynomial kernel is the same sum without the exponentials, with a factor for each degree. */
#pragma once

#include "engine/kernels/kernel_loops.h"

#include <math.h>

#define SX_MAX_SERIES_ORDER 192

typedef struct {
  gboolean is_gaussian;
  double origin[2];
  double point_scale, centre_scale; /* from x to u, and from z to s */
  double reach;                     /* the largest ‖s‖ */
  gsize order;                      /* a multiple of 4, above every degree kept */
  gsize orders[2];                  /* likewise for a and for b alone, and no higher */
  double *moments;                  /* [a · order + b], zero to begin with */
} SxSeries;

/* An order that leaves out less than 1e-16 where ‖u‖·‖s‖ is at most `mean`. */
static inline double sx_series_order(double mean) {
  return mean + 8.3 * sqrt(mean) + 10;
}

/* Spans begin on a multiple of SX_POINTS_PADDING, and arrays begin with the span. */
typedef struct {
  /* The largest distance from the origin. */
  double (*find_reach)(const SxSeries *series, const SxPoints *points);
  void (*add_centres)(SxSeries *series, SxSpan centres, const double *weights);
  void (*accumulate)(const SxSeries *series, SxSpan points, double *out);
} SxSeriesLoops;

SX_DECLARE_LOOPS(SxSeriesLoops, sx_series_loops)
