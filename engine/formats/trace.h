/* A run's steps as JSON Lines, one object for each. */
#pragma once

#include "engine/pipeline/run.h"

#include <gio/gio.h>

/* Takes the rest of the run's steps, and writes them as it goes. */
gboolean sx_trace_write(SxRun *run, GFile *file, GError **error);
