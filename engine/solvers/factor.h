/* A Cholesky factor L that gains and loses rows, each in time proportional to its area. */
#pragma once

#include "engine/base/vectors.h"

#include <glib.h>

#define SX_FACTOR_SIDES 3

/* Zeroed, it is empty. Whatever lies outside the factor is zero, so loops may run past its end. */
typedef struct {
  gsize size, capacity;
  gsize stride;
  double *block;   /* holds all the arrays */
  double *columns; /* [j · stride + i], for i > j */
  double *diagonal, *inverse;
  double *sides[SX_FACTOR_SIDES]; /* L⁻¹·b for the caller's b, kept so as rows come and go */
  double *scratch;
} SxFactor;

void sx_factor_clear(SxFactor *factor);

/* Returns `scratch`, zeroed and with room for one more row. */
double *sx_factor_prepare(SxFactor *factor);

/* Adds the row in `scratch`, which has been through solve(), and each b's new entry. */
void sx_factor_append(SxFactor *factor, double diagonal, const double entries[SX_FACTOR_SIDES]);

typedef struct {
  /* x = L⁻¹·x and x = L⁻ᵀ·x, where x is one of the factor's arrays. */
  void (*solve)(const SxFactor *factor, double *x);
  void (*solve_transposed)(const SxFactor *factor, double *x);
  /* Later rows move up. Overwrites `scratch`. */
  void (*remove)(SxFactor *factor, gsize row);
} SxFactorLoops;

SX_DECLARE_LOOPS(SxFactorLoops, sx_factor_loops)
