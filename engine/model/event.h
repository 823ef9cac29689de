/* What one step did, as an id, points and named numbers. Sentences are made from it elsewhere. */
#pragma once

#include "engine/base/numbers.h"

/* Two points, i and j. Numbers: "violation" (v_i − v_j), "curvature" (κ), "step" (t), "clipped"
 * (0 or 1), and for i, as for j: "old_i" and "alpha_i" (α before and after), "wanted_i" (where the
 * unclipped step would have led) and "bound_i" (C_i; for a hard margin, vast). The second-order
 * choice adds "gain" (of D), Keerthi's "threshold_up" and "threshold_low", and Platt's "bias". */
#define SX_EVENT_PAIR "pair"

#define SX_MAX_EVENT_POINTS 8

typedef struct {
  const char *id; /* NULL when there is nothing to tell */
  guint n_points;
  guint32 points[SX_MAX_EVENT_POINTS]; /* ids */
  SxNumbers numbers;                   /* a scheme adds its machine's "negative" and "positive" */
} SxEvent;
