/* The class that a predictor gives each part of a viewport, and the borders between them. Shared
 * and immutable. */
#pragma once

#include "engine/base/pool.h"
#include "engine/base/task.h"
#include "engine/model/crossings.h"
#include "engine/model/predictor.h"
#include "engine/model/problem.h"

typedef struct {
  guint8 *classes;        /* the predictor's, for each node of the crossings' lattice */
  SxCrossings *crossings; /* whose sides are those classes */
  SxCurves *borders;
} SxRegions;

/* Small islands are looked for around the points of `learned`. Returns NULL only when `task` is
 * cancelled. `scaling`, `pool` and `task` may be NULL. */
const SxRegions *sx_regions_compute(const SxPredictor *predictor, const SxProblem *learned,
                                    const SxViewport *viewport, const SxScaling *scaling,
                                    SxPool *pool, SxTask *task);
