/* What long work shares with whoever waits for it: a request to stop, and progress. */
#pragma once

#include <glib.h>
#include <stdatomic.h>

typedef struct {
  atomic_bool cancelled;
  _Atomic double fraction;
} SxTask;

/* All of these accept a NULL task, which is never cancelled. */
void sx_task_cancel(SxTask *task);
gboolean sx_task_is_cancelled(SxTask *task);

/* Records progress from 0 to 1. Returns FALSE with SX_ERROR_CANCELLED when the work should stop. */
gboolean sx_task_report(SxTask *task, double fraction, GError **error);
