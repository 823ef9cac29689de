/* How far one call may take a piece of steppable work. It decides where the work pauses, never
 * what the work does. */
#pragma once

#include <glib.h>

#define SX_ALL_STEPS G_MAXUINT64
#define SX_NO_DEADLINE G_MAXINT64

typedef struct {
  guint64 steps;
  gint64 deadline; /* on g_get_monotonic_time()'s clock */
} SxBudget;

#define SX_UNLIMITED ((SxBudget){SX_ALL_STEPS, SX_NO_DEADLINE})

static inline SxBudget sx_budget_steps(guint64 steps) {
  return (SxBudget){steps, SX_NO_DEADLINE};
}

static inline SxBudget sx_budget_time(gint64 microseconds) {
  return (SxBudget){SX_ALL_STEPS, g_get_monotonic_time() + microseconds};
}

/* Reads the clock, so ask every few microseconds of work at most. */
static inline gboolean sx_budget_is_late(SxBudget budget) {
  return budget.deadline != SX_NO_DEADLINE && g_get_monotonic_time() >= budget.deadline;
}
