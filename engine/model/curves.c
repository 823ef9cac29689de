#include "engine/model/curves.h"

#include <math.h>

/* Simplifying can take time that grows with the square of a run's length. */
#define LONGEST_RUN 1024

SxCurves *sx_curves_new(void) {
  SxCurves *curves = g_new(SxCurves, 1);
  *curves = (SxCurves){g_array_new(FALSE, FALSE, sizeof(SxVertex)),
                       g_array_new(FALSE, FALSE, sizeof(guint))};
  return curves;
}

void sx_curves_free(SxCurves *curves) {
  g_array_unref(curves->vertices);
  g_array_unref(curves->ends);
  g_free(curves);
}

static double squared_distance(SxVertex one, SxVertex other) {
  return (one.x - other.x) * (one.x - other.x) + (one.y - other.y) * (one.y - other.y);
}

static SxVertex nearest_on_segment(SxVertex start, SxVertex end, SxVertex from) {
  double dx = end.x - start.x, dy = end.y - start.y, length = dx * dx + dy * dy;
  double share = length > 0 ? ((from.x - start.x) * dx + (from.y - start.y) * dy) / length : 0;
  share = CLAMP(share, 0, 1);
  return (SxVertex){start.x + share * dx, start.y + share * dy};
}

/* Douglas and Peucker's method. Appends what is needed after `first`, up to `last`. */
static void simplify(GArray *kept, const SxVertex *first, const SxVertex *last, double tolerance) {
  while (first < last) {
    const SxVertex *farthest = last;
    double most = tolerance * tolerance;
    for (const SxVertex *vertex = first + 1; vertex < last; vertex++) {
      double distance = squared_distance(*vertex, nearest_on_segment(*first, *last, *vertex));
      if (distance > most) {
        most = distance;
        farthest = vertex;
      }
    }
    if (farthest == last)
      g_array_append_vals(kept, last, 1);
    else
      simplify(kept, first, farthest, tolerance);
    first = farthest;
  }
}

void sx_curves_add(SxCurves *curves, const SxVertex *vertices, guint count, double tolerance) {
  if (count < 2)
    return;
  guint start = curves->vertices->len;
  g_array_append_vals(curves->vertices, vertices, 1);
  for (guint first = 0; first < count - 1; first += LONGEST_RUN)
    simplify(curves->vertices, vertices + first, vertices + MIN(first + LONGEST_RUN, count - 1),
             tolerance);
  gboolean is_speck =
      curves->vertices->len == start + 2 && squared_distance(vertices[0], vertices[count - 1]) == 0;
  if (is_speck)
    g_array_set_size(curves->vertices, start);
  else
    g_array_append_val(curves->ends, curves->vertices->len);
}

SxCurve sx_curves_get(const SxCurves *curves, guint index) {
  guint start = index > 0 ? g_array_index(curves->ends, guint, index - 1) : 0;
  return (SxCurve){&g_array_index(curves->vertices, SxVertex, start),
                   g_array_index(curves->ends, guint, index) - start};
}

gboolean sx_curves_find_nearest(const SxCurves *curves, SxVertex from, SxVertex *nearest) {
  double least = INFINITY;
  for (guint index = 0; index < sx_curves_count(curves); index++) {
    SxCurve curve = sx_curves_get(curves, index);
    for (guint i = 1; i < curve.count; i++) {
      SxVertex foot = nearest_on_segment(curve.vertices[i - 1], curve.vertices[i], from);
      if (squared_distance(foot, from) < least) {
        least = squared_distance(foot, from);
        *nearest = foot;
      }
    }
  }
  return least < INFINITY;
}
