/* A cold, watched run that can be visited at any step. Checkpoints and chart samples are thinned
 * as it grows, so memory is bounded however long it is. One thread at a time. */
#pragma once

#include "engine/pipeline/run.h"

#define SX_MAX_SAMPLES 128

/* What is known of the run so far. Shared and immutable. */
typedef struct {
  guint64 n_steps;
  gboolean is_complete;
  guint n_samples;
  struct {
    guint64 step;
    SxNumbers figures;
  } samples[SX_MAX_SAMPLES + 1]; /* ascending, from step 0 to the last */
} SxCourse;

typedef struct SxTimeline SxTimeline;

SxTimeline *sx_timeline_new(const SxDataset *data, const SxSettings *settings, SxPool *pool);
void sx_timeline_free(SxTimeline *timeline);

/* Pushes on into the unknown part. Returns TRUE once the end has been found. */
gboolean sx_timeline_explore(SxTimeline *timeline, SxBudget budget);

/* Returns a new reference. */
const SxCourse *sx_timeline_course(SxTimeline *timeline);

/* The result after `step` steps, with that step's event, or the last result if the run is shorter.
 * Returns NULL when the deadline came first: call again to go on. */
const SxResult *sx_timeline_seek(SxTimeline *timeline, guint64 step, gint64 deadline);

/* The same, but lends the run itself, to be read before the next call. */
SxRun *sx_timeline_visit(SxTimeline *timeline, guint64 step, gint64 deadline);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxTimeline, sx_timeline_free)
