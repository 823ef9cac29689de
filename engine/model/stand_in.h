/* A machine's scores looked up in a table instead of summed over its centres. */
#pragma once

#include "engine/model/grid.h"
#include "engine/model/viewport.h"

/* A new reference to a predictor whose boundary lies within a small part of a pixel of the
 * machine's inside the viewport: the machine itself where a table of at most `most_nodes` would be
 * no quicker or not exact enough. Must not be used once `task` is cancelled. */
const SxPredictor *sx_stand_in_new(const SxPredictor *machine, const SxViewport *viewport,
                                   const SxScaling *scaling, gsize most_nodes, SxPool *pool,
                                   SxTask *task);
