/* One round of the automatic solver: a working set, optimised while all other points stand still.
 * Pair updates are cheapest while they send points to their bounds or settle quickly. Once the slow
 * ones, which do neither, have cost as much as Newton steps would, those take over. */
#pragma once

#include "engine/solvers/dual.h"

typedef struct SxRound SxRound;

typedef struct {
  /* The working set is chosen by these residuals, or an estimate of them, and their figures. */
  gsize size;
  const double *guide;
  SxDualFigures figures;

  double tolerance;       /* for pair updates */
  double final_tolerance; /* for Newton steps, which get the last digits almost free */
  guint64 max_steps;
  guint64 slow_steps; /* so far: unclipped pair updates, and Newton steps */
} SxRoundPlan;

typedef struct {
  guint64 steps;
  guint64 slow_steps; /* with the plan's */
} SxRoundTally;

SxRound *sx_round_new(const SxDual *dual, const double *coefficients, const double *residuals,
                      const SxRoundPlan *plan);
void sx_round_free(SxRound *round);

/* Works until the round is over, which it reports, or has taken `steps` in all, or is late. */
gboolean sx_round_advance(SxRound *round, guint64 steps, SxBudget budget);

SxRoundTally sx_round_tally(const SxRound *round);

/* The whole problem's new coefficients, given its old ones, as a shared block. Sets `residuals` to
 * another if the round happens to know them all. Only freeing the round is left after this. */
double *sx_round_finish(SxRound *round, const SxDual *dual, const double *coefficients,
                        double **residuals);
