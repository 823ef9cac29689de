/* The one run driver: data and settings in, a stepper inside, results out. One thread at a time. */
#pragma once

#include "engine/base/budget.h"
#include "engine/base/task.h"
#include "engine/pipeline/step_row.h"

typedef struct SxRun SxRun;

typedef enum {
  SX_RUN_FASTEST,
  SX_RUN_WATCHED, /* choices whose steps tell nothing give way to their `replayed_as` */
} SxRunKind;

/* Never fails: data that cannot be learned give a finished run whose result says why.
 * `warm` and `pool` may be NULL. */
SxRun *sx_run_new(const SxDataset *data, const SxSettings *settings, SxRunKind kind,
                  const SxResult *warm, SxPool *pool);
SxRun *sx_run_clone(const SxRun *run);
void sx_run_free(SxRun *run);

void sx_run_advance(SxRun *run, SxBudget budget);

/* Takes one step and keeps its event for the result. */
void sx_run_step(SxRun *run);

/* The same, but the deadline may leave the step for the next call to finish. */
void sx_run_step_until(SxRun *run, gint64 deadline);

/* Runs to the end. Fails only when `task` is cancelled. */
gboolean sx_run_finish(SxRun *run, SxTask *task, GError **error);

gboolean sx_run_is_finished(const SxRun *run);
guint64 sx_run_steps(const SxRun *run);

/* The stepper's named figures, without the cost of a whole result. */
SxNumbers sx_run_figures(SxRun *run);

/* Returns a new reference. */
const SxResult *sx_run_result(SxRun *run);

/* The step just taken by sx_run_step(), with at most so many of its points; a new reference. */
const SxStepRow *sx_run_row(SxRun *run, gsize most_points);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxRun, sx_run_free)
