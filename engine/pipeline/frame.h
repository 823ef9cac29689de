/* Data, model, figures, viewport and contours of one generation: all that a picture needs.
 * Shared and immutable. */
#pragma once

#include "engine/model/field.h"
#include "engine/model/regions.h"
#include "engine/pipeline/result.h"

typedef struct {
  const SxResult *result;
  SxViewport viewport;
  /* Neither is set where there is no model, or where its score is constant. */
  const SxField *field;     /* for a model with smooth scores */
  const SxRegions *regions; /* for any other */
} SxFrame;

/* The data must have two features. Returns NULL only when `task` is cancelled.
 * `pool` and `task` may be NULL. */
const SxFrame *sx_frame_compute(const SxResult *result, const SxViewport *viewport, SxPool *pool,
                                SxTask *task);
