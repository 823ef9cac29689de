/* Tells the state of a support vector machine. */
#pragma once

#include "engine/model/snapshot.h"
#include "engine/solvers/solver.h"

/* An uncertainty in f that is small beside the margin, at f = ±1. */
#define SX_TOLERABLE_BLUR 0.1

/* f(x) = scale · (Σ weights_i·K(x_i,x) + bias), with margins at f = ±level. */
typedef struct {
  const double *weights;
  const double *products; /* K·weights */
  double bias, scale, level;
  double norm_squared; /* weights·K·weights */
  gboolean is_flat;    /* w counts as 0, and the arrays may be NULL */
} SxSvmReading;

/* These give a new snapshot its predictor, scores and margins. */
void sx_svm_describe_model(SxSnapshot *snapshot, const SxGram *gram, const SxSvmReading *reading);
void sx_svm_describe_blank(SxSnapshot *snapshot, const SxGram *gram);

/* Also the solver's multipliers, at the same scale, their thresholds and its notices. */
void sx_svm_describe_reading(SxSnapshot *snapshot, const SxSolver *solver,
                             const SxSvmReading *reading);

/* K·c at each point, from the solver's residuals. The caller frees it. */
double *sx_svm_products(const SxSolver *solver);

/* The notices for a result that rounding has limited. */
SxNotices sx_svm_blame_rounding(const SxGram *gram);

SxStatus sx_svm_status(const SxSolver *solver);

/* All of that and the objectives, where the dual has p_i = 1 and one group. */
void sx_svm_describe(SxSnapshot *snapshot, const SxSolver *solver, const SxDualFigures *figures);

/* Collapsed where the kernel is linear. Takes over the references to `centres` and `weights`. */
const SxPredictor *sx_svm_predictor(const SxKernel *kernel, const SxPoints *centres,
                                    const double *weights, double bias);
