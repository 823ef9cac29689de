/* Scores at every node of a lattice, for a small part of the cost of computing each. */
#pragma once

#include "engine/model/grid.h"
#include "engine/model/lattice.h"

/* Near the contours f = 0 and f = ±margin the error is far too small to move them by a pixel, and
 * elsewhere too small to change a shade. All scores are finite. They mean nothing once `task` is
 * cancelled. */
void sx_sample_scores(const SxPredictor *predictor, const SxLattice *lattice, double margin,
                      SxPool *pool, SxTask *task, double *scores);
