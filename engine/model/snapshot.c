#include "engine/model/snapshot.h"

#include "engine/base/shared.h"

#include <math.h>

static void clear_snapshot(gpointer block) {
  const SxSnapshot *snapshot = block;
  sx_shared_unref(snapshot->problem);
  sx_shared_unref(snapshot->predictor);
  sx_shared_unref(snapshot->memo);
  for (guint i = 0; i < snapshot->n_arrays; i++)
    sx_shared_unref(snapshot->arrays[i].values);
  for (guint i = 0; i < snapshot->n_overlays; i++)
    sx_shared_unref(snapshot->overlays[i].values);
  g_free(snapshot->overlays);
  for (guint i = 0; i < snapshot->n_parts; i++)
    sx_shared_unref(snapshot->parts[i]);
  g_free(snapshot->parts);
}

SxSnapshot *sx_snapshot_new(const SxProblem *problem, SxStatus status, guint64 steps) {
  SxSnapshot *snapshot = sx_shared_new(sizeof *snapshot, clear_snapshot);
  snapshot->problem = sx_shared_ref(problem);
  snapshot->status = status;
  snapshot->steps = steps;
  return snapshot;
}

double *sx_snapshot_add_array(SxSnapshot *snapshot, const char *name) {
  g_assert(snapshot->n_arrays < SX_MAX_ARRAYS);
  double *values = sx_shared_array(double, snapshot->problem->points->stride);
  snapshot->arrays[snapshot->n_arrays].name = name;
  snapshot->arrays[snapshot->n_arrays++].values = values;
  return values;
}

void sx_snapshot_add_overlay(SxSnapshot *snapshot, SxOverlay overlay) {
  if (snapshot->problem->points->dimensions != 2)
    return;
  for (guint i = 0; i < overlay.n_values; i++)
    if (!isfinite(overlay.values[i]))
      return;
  overlay.values = sx_shared_copy(overlay.values, overlay.n_values * sizeof *overlay.values);
  snapshot->overlays = g_renew(SxOverlay, snapshot->overlays, snapshot->n_overlays + 1);
  snapshot->overlays[snapshot->n_overlays++] = overlay;
}

const double *sx_snapshot_array(const SxSnapshot *snapshot, const char *name) {
  for (guint i = 0; i < snapshot->n_arrays; i++)
    if (g_str_equal(snapshot->arrays[i].name, name))
      return snapshot->arrays[i].values;
  return NULL;
}

const char *sx_status_id(SxStatus status) {
  static const char *const ids[] = {
      [SX_STATUS_RUNNING] = "running",
      [SX_STATUS_CONVERGED] = "converged",
      [SX_STATUS_NOT_CONVERGED] = "not-converged",
      [SX_STATUS_NOT_SEPARABLE] = "not-separable",
      [SX_STATUS_UNDECIDED] = "undecided",
  };
  return ids[status];
}
