/* Runs long work off the main thread. Work that lasts gets a row with its progress and Cancel. */
#pragma once

#include "engine/base/task.h"

#include <gtk/gtk.h>

#define SX_TYPE_JOB_BAR (sx_job_bar_get_type())
G_DECLARE_FINAL_TYPE(SxJobBar, sx_job_bar, SX, JOB_BAR, GtkBox)

/* On another thread. */
typedef gboolean (*SxJobWork)(gpointer data, SxTask *task, GError **error);

/* On the main thread, with a NULL error after success. */
typedef void (*SxJobDone)(gpointer data, const GError *error);

/* Takes over `data`, a shared block. `done` is not called after sx_job_bar_abandon(), which
 * happens of itself when the bar's window closes; the user's Cancel gives SX_ERROR_CANCELLED. */
void sx_job_bar_start(SxJobBar *self, const char *title, SxJobWork work, SxJobDone done,
                      gpointer data);

void sx_job_bar_abandon(SxJobBar *self);
gboolean sx_job_bar_is_busy(SxJobBar *self);
