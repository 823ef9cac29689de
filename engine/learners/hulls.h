/* The convex hulls of two classes. Every question about lines is a question about their corners,
 * of which there are usually a few dozen. */
#pragma once

#include "engine/model/snapshot.h"

/* A new reference. In the plane, a problem without ids that holds only the corners, class by class
 * and in order around each hull; in any other space, the problem itself. */
const SxProblem *sx_hulls_corners(const SxProblem *problem);

/* Of corners in the plane: x₁, x₂ of the nearest point of class 0's hull, then of class 1's. Where
 * the hulls meet, both are one point of both. */
void sx_hulls_find_nearest(const SxProblem *corners, double ends[4]);

/* λ ≥ 0 that minimises ‖Σ λ_i·y_i·x_i‖, summing to 1 in each class, as a shared array of λ_i·y_i.
 * With NULL `labels`, all points are one positive class. NULL where the points are too large. */
const double *sx_hulls_weigh(const SxPoints *points, const guint8 *labels);

/* Adds both hulls as overlays and, if they are known to meet, a point of both. */
void sx_hulls_show(SxSnapshot *snapshot, const SxProblem *corners, gboolean they_meet);
