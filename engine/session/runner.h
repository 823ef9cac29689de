/* One run kept up to date on the engine's threads. The owner states what it wants and takes what
 * is newest; both slots are latest-wins, so neither side ever waits for the other. */
#pragma once

#include "engine/pipeline/frame.h"
#include "engine/pipeline/timeline.h"

#define SX_LIVE G_MAXUINT64

/* A plain value that borrows its references. A new `data` or `settings` starts a new generation;
 * nothing else ever retrains. */
typedef struct {
  const SxDataset *data;
  const SxSettings *settings;
  gboolean cold;      /* the last generation is no guide to this one */
  gint64 travel_time; /* microseconds over which to show the way there, in real solver states */
  gboolean paused;
  gboolean skips_timeline; /* nobody will ask for a step */
  guint64 step;            /* of the timeline, or SX_LIVE for the latest state */
  SxViewport viewport;
  gconstpointer look; /* a shared block, for the painter */
} SxRequest;

/* Runs on an engine thread, and returns a shared block. */
typedef gconstpointer (*SxPainter)(const SxFrame *frame, gconstpointer look, SxPool *pool);

/* Shared and immutable. */
typedef struct {
  guint64 generation;
  const SxFrame *frame;
  gconstpointer picture;  /* NULL without a painter */
  guint64 step;           /* of the timeline, or SX_LIVE */
  gboolean is_travelling; /* the answer is known, and this is a state on the way to it */
  const SxCourse *course; /* NULL until the timeline has been started */
} SxDelivery;

typedef struct SxRunner SxRunner;

/* `pool` must outlive the runner. `painter` may be NULL. */
SxRunner *sx_runner_new(SxPool *pool, SxPriority priority, SxPainter painter);

/* Returns at once; the work stops within a slice. */
void sx_runner_free(SxRunner *runner);

void sx_runner_request(SxRunner *runner, const SxRequest *request);

/* The newest delivery not yet taken, as a new reference, or NULL. Call it on every frame while the
 * runner is busy: it also paces whatever waits for the clock. */
const SxDelivery *sx_runner_take(SxRunner *runner);

gboolean sx_runner_is_busy(SxRunner *runner);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxRunner, sx_runner_free)
