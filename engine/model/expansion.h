/* The predictor f(x) = Σ weights[j] · K(centres[j], x) + bias. */
#pragma once

#include "engine/kernels/kernel.h"
#include "engine/model/predictor.h"

typedef struct {
  SxPredictor predictor;
  SxKernel kernel;
  const SxPoints *centres;
  const double *weights;
  double bias;
} SxExpansion;

/* Takes over the references to `centres` and `weights`. */
const SxPredictor *sx_expansion_new(const SxKernel *kernel, const SxPoints *centres,
                                    const double *weights, double bias);

/* f(x) = w·x + bias: the linear kernel with w as its only centre. */
const SxPredictor *sx_expansion_new_linear(const double *w, gsize dimensions, double bias);

/* NULL for another kind of predictor. */
const SxExpansion *sx_expansion_of(const SxPredictor *predictor);

/* Fills w and returns TRUE where f is linear in x. */
gboolean sx_expansion_get_normal(const SxExpansion *expansion, double *w);
