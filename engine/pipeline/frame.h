/* Data, model, figures, viewport and contours of one generation: all that a picture needs.
 * Shared and immutable. */
#pragma once

#include "engine/base/task.h"
#include "engine/model/viewport.h"
#include "engine/pipeline/result.h"

typedef struct {
  const SxResult *result;
  SxViewport viewport;
} SxFrame;

/* The data must have two features. Returns NULL only when `task` is cancelled.
 * `pool` and `task` may be NULL. */
const SxFrame *sx_frame_compute(const SxResult *result, const SxViewport *viewport, SxPool *pool,
                                SxTask *task);
