/* What one step did, as an id, points and named numbers. Sentences are made from it elsewhere. */
#pragma once

#include "engine/model/snapshot.h"

/* Two points, i and j. Numbers: "violation" (v_i − v_j), "curvature" (κ), "step" (t), "clipped"
 * (0 or 1), and for i, as for j: "old_i" and "alpha_i" (α before and after), "wanted_i" (where the
 * unclipped step would have led) and "bound_i" (C_i; for a hard margin, vast). The second-order
 * choice adds "gain" (of D), Keerthi's "threshold_up" and "threshold_low", and Platt's
 * "violator" (0 for i, 1 for j) and its "error" (f − y). */
#define SX_EVENT_PAIR "pair"

/* Sub-problems, whose points are in the snapshot's SX_WORKING. All have "size", "changed" (how many
 * α) and "kept" (with α > 0). A chunk adds "added" and "old_objective", a working set "violation"
 * and "old_objective", and a batch "added" and "unread". */
#define SX_EVENT_CHUNK "chunk"
#define SX_EVENT_WORKING_SET "working-set"
#define SX_EVENT_BATCH "batch"

/* Two points. Numbers: "distance", in the kernel's space. */
#define SX_EVENT_CLOSEST_PAIR "closest-pair"

/* The point that joins the support vectors, then the first few that leave. Numbers: "margin" (its
 * y·f before), "kept", and "dropped" if any were. */
#define SX_EVENT_PIVOT "pivot"

/* The point that joins a least-squares fit, or at first two. Numbers: its "alpha" and "residual"
 * (1 − y·f), and after the first step its "old_residual". */
#define SX_EVENT_TAKEN_IN "taken-in"

#define SX_MAX_EVENT_POINTS 8

typedef struct {
  const char *id; /* NULL when there is nothing to tell */
  guint n_points;
  guint32 points[SX_MAX_EVENT_POINTS]; /* ids */
  SxNumbers numbers;                   /* a scheme adds its "machine", "negative" and "positive" */
} SxEvent;

/* The part of a scheme's snapshot whose machine took the step; or else the snapshot itself. */
static inline const SxSnapshot *sx_event_machine(const SxEvent *event, const SxSnapshot *snapshot) {
  return sx_numbers_has(&event->numbers, "machine")
             ? snapshot->parts[(guint)sx_numbers_get(&event->numbers, "machine")]
             : snapshot;
}
