/* What the kinds of SMO share: pair updates on the whole problem, so that every step is a state
 * worth watching. They differ only in how they choose the pair. */
#pragma once

#include "engine/solvers/pairs.h"
#include "engine/solvers/solver.h"

/* The first member of each such solver. */
typedef struct {
  SxSolver solver;
  SxColumnCache *cache;
  double mass;
} SxPairwise;

/* Chooses a pair and updates it, given that the violation is above `precision`. Adds numbers of
 * its own to `event`, which may be NULL. */
typedef SxPairStep (*SxPairRule)(SxSolver *solver, SxPairs *pairs, double precision,
                                 SxEvent *event);

void sx_pairwise_step(SxSolver *solver, SxPairRule rule, SxBudget budget, SxEvent *event);
void sx_pairwise_unshare(SxSolver *copy);
void sx_pairwise_clear(SxSolver *solver);
