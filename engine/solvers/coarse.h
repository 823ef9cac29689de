/* A smaller likeness of a problem. Points of one sign that share a cell of a grid merge into their
 * centroid, which gets the sum of their bounds. Sharing each centroid's coefficient out again gives
 * a feasible start that is wrong only near the margins. */
#pragma once

#include "engine/solvers/dual.h"

/* In more dimensions a grid's cells are too coarse, or mostly hold one point. */
#define SX_MAX_COARSE_DIMENSIONS 3

/* Shared and immutable. */
typedef struct {
  const SxDual *fine, *dual;
  const guint32 *cell_of; /* for each fine point, its index in `dual` */
  const double *shares;   /* and its share of that cell */
} SxCoarse;

/* NULL where the points do not cluster. */
const SxCoarse *sx_coarse_new(const SxDual *fine);

/* The fine coefficients that stand for these coarse ones, as a shared block. */
double *sx_coarse_share_out(const SxCoarse *coarse, const double *coefficients);

/* Gives each fine point its cell's value, in a shared block. */
double *sx_coarse_copy_out(const SxCoarse *coarse, const double *values);
