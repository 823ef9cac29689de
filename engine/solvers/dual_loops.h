/* The vector loops over the points of a dual problem. Ties go to the lowest index. */
#pragma once

#include "engine/base/vectors.h"
#include "engine/solvers/dual.h"

/* Stands in for the curvature along a pair where that is zero or negative. */
#define SX_SMALLEST_CURVATURE 1e-12

typedef struct {
  const SxDual *dual;
  guint group;
  const double *coefficients, *residuals;
} SxGroupState;

typedef struct {
  double top;    /* the largest v of points that can rise; −∞ without any */
  double bottom; /* the smallest v of points that can fall; ∞ without any */
} SxExtremes;

typedef struct {
  double linear, quadratic; /* c·t and c·K·c */
  double mass;
  double n_free, n_bounded, free_residuals;
} SxDualSums;

typedef struct {
  SxExtremes (*find_extremes)(const SxGroupState *state);
  /* First does v −= step · (one − other) for all points; `residuals` are the state's. */
  SxExtremes (*update_extremes)(const SxGroupState *state, double *residuals, double step,
                                const double *one, const double *other);
  /* The point that can rise, or else fall, and has this residual. There must be one. */
  gsize (*locate)(const SxGroupState *state, gboolean rising, double residual);
  /* The point j that can fall and has the largest (v_i − v_j)² / κ_ij, given column i of K. */
  gsize (*find_partner)(const SxGroupState *state, gsize i, const double *column);
  SxDualSums (*add_up)(const SxGroupState *state);
  /* Returns Σc and sets Σ|c|, without looking at the residuals. */
  double (*add_coefficients)(const SxGroupState *state, double *mass);
  SxShortfall (*find_shortfall)(const SxGroupState *state, double bias, double tolerance);
  /* Lists the points that want to move by more than `least`, and returns their count. */
  gsize (*list_violators)(const SxGroupState *state, double bias, double least, guint32 *points);
} SxDualLoops;

SX_DECLARE_LOOPS(SxDualLoops, sx_dual_loops)
