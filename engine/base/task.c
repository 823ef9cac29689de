#include "engine/base/task.h"

#include "engine/base/error.h"

#include <glib/gi18n-lib.h>

void sx_task_cancel(SxTask *task) {
  if (task)
    task->cancelled = TRUE;
}

gboolean sx_task_is_cancelled(SxTask *task) {
  return task && atomic_load_explicit(&task->cancelled, memory_order_relaxed);
}

gboolean sx_task_report(SxTask *task, double fraction, GError **error) {
  if (sx_task_is_cancelled(task)) {
    g_set_error_literal(error, SX_ERROR, SX_ERROR_CANCELLED, _("Cancelled"));
    return FALSE;
  }
  if (task)
    task->fraction = fraction;
  return TRUE;
}
