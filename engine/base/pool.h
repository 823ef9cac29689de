/* The engine's threads, and the memory that their caches share. */
#pragma once

#include <glib.h>

typedef struct SxPool SxPool;

typedef enum {
  SX_PRIORITY_LIVE,    /* follows the user's hand */
  SX_PRIORITY_VISIBLE, /* on screen */
  SX_PRIORITY_BACKGROUND,
  SX_PRIORITY_COUNT,
} SxPriority;

typedef void (*SxJob)(gpointer data);
typedef void (*SxLoopBody)(gsize index, gpointer data);

/* Zero threads means one for each core. */
SxPool *sx_pool_new(guint n_threads);

/* Finishes every job first, those that jobs submit included. */
void sx_pool_free(SxPool *pool);

/* Jobs are never interrupted: long work does a few milliseconds and submits itself again. */
void sx_pool_submit(SxPool *pool, SxPriority priority, SxJob job, gpointer data);

/* The functions below accept a NULL pool: one thread, and a cache budget of its own. */

guint sx_pool_width(const SxPool *pool);

/* Runs body(0…count−1) on the caller and on whichever threads are idle. Loops may nest. */
void sx_pool_for(SxPool *pool, gsize count, SxLoopBody body, gpointer data);

/* Grants up to `wanted` bytes of the cache budget, possibly none. */
gsize sx_pool_reserve_cache(SxPool *pool, gsize wanted);
void sx_pool_release_cache(SxPool *pool, gsize granted);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxPool, sx_pool_free)
