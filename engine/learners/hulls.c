#include "engine/learners/hulls.h"

#include "engine/base/shared.h"
#include "engine/solvers/solver.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define TOLERANCE 1e-13
#define MOST_STEPS 20000

extern const SxKernelType sx_linear_kernel;

static const SxOverlayRole hull_role = {{N_("convex hull"), N_("hull")}, SX_LOOK_WASHED};
static const SxOverlayRole witness_role = {{N_("a point in both hulls"), N_("in both")},
                                           SX_LOOK_FAULT};

typedef struct {
  const double *xs, *ys;
  GArray *corners;
} Outline;

/* Quickhull: lists the corners after `from` and before `to`, reordering the candidates. */
static void trace_side(const Outline *outline, guint32 from, guint32 to, guint32 *candidates,
                       gsize count) {
  const double *xs = outline->xs, *ys = outline->ys;
  double across = xs[to] - xs[from], up = ys[to] - ys[from], greatest = 0;
  gsize n_outside = 0;
  guint32 farthest = from;
  for (gsize i = 0; i < count; i++) {
    guint32 point = candidates[i];
    double height = (xs[point] - xs[from]) * up - (ys[point] - ys[from]) * across;
    /* With fused products, a copy of `to` can seem to lie outside. */
    if (height <= 0 || (xs[point] == xs[to] && ys[point] == ys[to]))
      continue;
    candidates[i] = candidates[n_outside];
    candidates[n_outside++] = point;
    farthest = height > greatest ? point : farthest;
    greatest = MAX(greatest, height);
  }
  if (n_outside == 0)
    return;
  trace_side(outline, from, farthest, candidates, n_outside);
  g_array_append_val(outline->corners, farthest);
  trace_side(outline, farthest, to, candidates, n_outside);
}

static gboolean precedes(const Outline *outline, guint32 one, guint32 other) {
  return outline->xs[one] < outline->xs[other] ||
         (outline->xs[one] == outline->xs[other] && outline->ys[one] < outline->ys[other]);
}

static void trace_class(const Outline *outline, const SxProblem *problem, guint label) {
  g_autofree guint32 *members = g_new0(guint32, problem->points->count + 1);
  gsize count = 0;
  for (gsize i = 0; i < problem->points->count; i++) {
    members[count] = i;
    count += problem->labels[i] == label;
  }
  guint32 first = members[0], last = members[0];
  for (gsize i = 1; i < count; i++) {
    first = precedes(outline, members[i], first) ? members[i] : first;
    last = precedes(outline, last, members[i]) ? members[i] : last;
  }
  g_array_append_val(outline->corners, first);
  if (first == last)
    return;
  trace_side(outline, first, last, members, count);
  g_array_append_val(outline->corners, last);
  trace_side(outline, last, first, members, count);
}

const SxProblem *sx_hulls_corners(const SxProblem *problem) {
  const SxPoints *points = problem->points;
  if (points->dimensions != 2)
    return sx_shared_ref(problem);
  g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(guint32));
  Outline outline = {sx_points_feature(points, 0), sx_points_feature(points, 1), corners};
  trace_class(&outline, problem, 0);
  gsize n_negative = corners->len;
  trace_class(&outline, problem, 1);

  SxProblem parts = *problem;
  guint8 *labels = sx_shared_array(guint8, corners->len);
  memset(labels + n_negative, 1, corners->len - n_negative);
  parts.labels = labels;
  parts.points = sx_points_select(points, &g_array_index(corners, guint32, 0), corners->len);
  parts.ids = NULL;
  return sx_problem_new(&parts);
}

const double *sx_hulls_weigh(const SxPoints *points, const guint8 *labels) {
  SxKernel kernel = {&sx_linear_kernel, .gamma = 1, .degree = 1};
  sx_autoshared const SxGram *gram = sx_gram_new(&kernel, points, NULL);
  if (!gram)
    return NULL;
  sx_autoshared SxDual *dual = sx_dual_new(gram, labels ? 2 : 1, NULL);
  for (gsize i = 0; i < dual->count; i++)
    sx_dual_set_point(dual, i, !labels || labels[i] ? 1 : -1, 0, 1);
  dual->sums[0] = labels ? -1 : 1;
  dual->sums[1] = labels ? 1 : 0;
  dual->tolerance = dual->gap_tolerance = TOLERANCE;
  dual->max_steps = MOST_STEPS;
  g_autoptr(SxSolver) solver =
      sx_solver_new(sx_params_get_choice(&(SxParams){0}, &sx_solver_param), dual, (SxStart){0});
  while (solver->outcome == SX_SOLVER_RUNNING)
    sx_solver_step(solver, SX_UNLIMITED, NULL);
  return sx_shared_copy(sx_solver_best(solver), dual->stride * sizeof(double));
}

/* Shifted and evenly scaled to about −1…1, which keeps the nearest points and loses least to
 * rounding. */
static const SxPoints *normalise(const SxPoints *points) {
  SxPoints *normalised = sx_points_new(points->count, 2);
  double reach = 0;
  for (gsize feature = 0; feature < 2; feature++) {
    const double *values = sx_points_feature(points, feature);
    for (gsize i = 0; i < points->count; i++) {
      sx_points_feature(normalised, feature)[i] = values[i] - values[0];
      reach = MAX(reach, fabs(values[i] - values[0]));
    }
  }
  for (gsize i = 0; reach > 0 && i < 2 * normalised->stride; i++)
    normalised->values[i] /= reach;
  return normalised;
}

void sx_hulls_find_nearest(const SxProblem *corners, double ends[4]) {
  sx_autoshared const SxPoints *normalised = normalise(corners->points);
  sx_autoshared const double *weights = sx_hulls_weigh(normalised, corners->labels);
  memset(ends, 0, 4 * sizeof *ends);
  for (gsize i = 0; i < corners->points->count; i++)
    for (gsize feature = 0; feature < 2; feature++)
      ends[(gsize)2 * corners->labels[i] + feature] +=
          fabs(weights[i]) * sx_points_feature(corners->points, feature)[i];
}

void sx_hulls_show(SxSnapshot *snapshot, const SxProblem *corners, gboolean they_meet) {
  const SxPoints *points = corners->points;
  if (points->dimensions != 2)
    return;
  g_autofree double *values = g_new(double, 2 * points->count);
  for (int label = 0; label < 2; label++) {
    guint count = 0;
    for (gsize i = 0; i < points->count; i++)
      for (gsize feature = 0; feature < 2 && corners->labels[i] == label; feature++)
        values[count++] = sx_points_feature(points, feature)[i];
    sx_snapshot_add_overlay(snapshot,
                            (SxOverlay){&hull_role, SX_SHAPE_POLYGON, label, count, values});
  }
  if (!they_meet)
    return;
  double ends[4];
  sx_hulls_find_nearest(corners, ends);
  sx_snapshot_add_overlay(snapshot,
                          (SxOverlay){&witness_role, SX_SHAPE_PLACE, SX_NO_CLASS, 2, ends});
}
