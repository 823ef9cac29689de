/* Tells the state of a solver as that of a C-SVM. */
#pragma once

#include "engine/model/snapshot.h"
#include "engine/solvers/solver.h"

SxStatus sx_svm_status(const SxSolver *solver);

/* Gives a new snapshot its predictor, arrays, figures and notices. */
void sx_svm_describe(SxSnapshot *snapshot, const SxSolver *solver, const SxDualFigures *figures);

/* Collapsed where the kernel is linear. Takes over the references to `centres` and `weights`. */
const SxPredictor *sx_svm_predictor(const SxKernel *kernel, const SxPoints *centres,
                                    const double *weights, double bias);
