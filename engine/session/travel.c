#include "engine/session/travel.h"

#include <math.h>

#define SCOUTING_TIME (4 * G_TIME_SPAN_MILLISECOND)
/* So that a way of three steps is over sooner than one of three hundred. */
#define STEPS_FOR_FULL_TIME 8

struct SxTravel {
  SxRun *run;
  guint64 n_steps;
  gint64 start, duration;
};

SxTravel *sx_travel_new(SxRun *run, gint64 longest) {
  g_autoptr(SxRun) scout = sx_run_clone(run);
  sx_run_advance(scout, sx_budget_time(SCOUTING_TIME));
  guint64 n_steps = sx_run_steps(scout);
  if (n_steps < 2) {
    sx_run_free(run);
    return NULL;
  }
  SxTravel *travel = g_new(SxTravel, 1);
  *travel = (SxTravel){run, n_steps, g_get_monotonic_time(),
                       longest * (gint64)MIN(n_steps, STEPS_FOR_FULL_TIME) / STEPS_FOR_FULL_TIME};
  return travel;
}

void sx_travel_free(SxTravel *travel) {
  sx_run_free(travel->run);
  g_free(travel);
}

gboolean sx_travel_is_over(const SxTravel *travel) {
  return g_get_monotonic_time() >= travel->start + travel->duration;
}

const SxResult *sx_travel_advance(SxTravel *travel, gint64 deadline) {
  /* Early steps move the boundary most, so they get the most time. */
  double fraction = (double)(g_get_monotonic_time() - travel->start) / (double)travel->duration;
  guint64 due = MIN((guint64)pow((double)travel->n_steps, MIN(fraction, 1)), travel->n_steps - 1);
  guint64 reached = sx_run_steps(travel->run);
  if (due <= reached)
    return NULL;
  sx_run_advance(travel->run, (SxBudget){due - reached, deadline});
  return sx_run_result(travel->run);
}
