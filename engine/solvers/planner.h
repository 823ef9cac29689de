/* How large the automatic solver's next working set is, how well to solve it, and when to stop. */
#pragma once

#include "engine/solvers/round.h"

/* A plain value. */
typedef struct {
  const SxDual *dual;
  gsize size_limit;
  guint64 steps, last_round_steps; /* in all so far, and in the last round */
  guint64 slow_steps;              /* see SxRoundPlan */
  guint n_idle_rounds;
  double best_objective, least_violation;
} SxPlanner;

SxPlanner sx_planner_new(const SxDual *dual, gboolean starts_near);

/* Whether this state is the optimum, or as near to it as rounding allows. */
gboolean sx_planner_is_satisfied(const SxPlanner *planner, const double *coefficients,
                                 const double *residuals, const SxDualFigures *figures);

/* `guide` and `figures` go into the plan. `is_guess` is for coefficients from a coarse problem. */
SxRoundPlan sx_planner_plan(const SxPlanner *planner, const double *coefficients,
                            const double *guide, const SxDualFigures *figures, gboolean is_guess);

/* Learns from a round that is over. */
void sx_planner_review(SxPlanner *planner, SxRoundTally tally);

/* Learns from the figures that a round has led to. */
void sx_planner_observe(SxPlanner *planner, const SxDualFigures *figures);
