/* Second-order pair updates for the squared-slack dual, whose kernel is K + I/C and whose
 * multipliers have no upper bound. They need no matrix, however many support vectors there are. */
#pragma once

#include "engine/solvers/solver.h"

/* As a solver's step, from coefficients whose residuals are known. */
void sx_ridge_pairs_step(SxSolver *solver, SxBudget budget, SxEvent *event);
