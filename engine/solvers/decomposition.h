/* What the solvers of sub-problems share. A step optimises a working set by SMO, with all other
 * multipliers frozen, and then brings every residual up to date. Nothing of it shows until then. */
#pragma once

#include "engine/solvers/solver.h"

/* The first member of each such solver. */
typedef struct {
  SxSolver solver;
  SxSolver *part; /* the sub-problem's solver, during a step */
  const guint32 *members;
  gsize n_members;
  SxEvent event;        /* of the step under way */
  guint64 pair_updates; /* in all steps so far */
  SxDualFigures last;   /* of the last sub-problem; only its biases and violation mean anything */
} SxDecomposition;

typedef struct {
  /* Sets is_member[] for the working set, and begins the event. */
  void (*choose)(SxDecomposition *self, const SxDualFigures *figures, guint8 *is_member);
  /* Ends the solver if it is done. */
  void (*judge)(SxDecomposition *self, const SxDualFigures *figures);
  /* The kernel values that a step used outside its sub-problem, given how many multipliers it
   * changed. It may note anything else about the step, whose state is now the solver's. */
  guint64 (*conclude)(SxDecomposition *self, gsize n_changed);
} SxDecompositionRules;

/* Without `judge` and `conclude`, the rules are those of an exact solver of the whole problem. */
void sx_decomposition_step(SxSolver *solver, const SxDecompositionRules *rules, SxBudget budget,
                           SxEvent *event);
void sx_decomposition_unshare(SxSolver *copy);
void sx_decomposition_clear(SxSolver *solver);

typedef enum {
  SX_RISING = 1 << 0,
  SX_FALLING = 1 << 1,
} SxDirections;

/* Makes members of the `wanted` other points that most want to move in these directions, by more
 * than `least` from the bias. They all come from the group that violates most. Returns how many
 * there were. */
gsize sx_decomposition_recruit(const SxSolver *solver, const SxDualFigures *figures,
                               SxDirections directions, double least, gsize wanted,
                               guint8 *is_member);

/* Makes members of the support vectors, and returns their count. */
gsize sx_decomposition_keep_support(const SxSolver *solver, guint8 *is_member);
