#include "tests/support/contours.h"

#include "engine/base/shared.h"

#include <math.h>

#define DIRECTIONS 16
#define BISECTIONS 10

guint8 *sx_test_sides(const SxTestTruth *truth, const SxVertex *places, gsize count) {
  sx_autoshared SxPoints *points = sx_points_new(count, 2);
  for (gsize i = 0; i < count; i++) {
    double at[] = {sx_viewport_to_x(truth->viewport, places[i].x),
                   sx_viewport_to_y(truth->viewport, places[i].y)};
    for (gsize axis = 0; axis < 2; axis++)
      sx_points_feature(points, axis)[i] = (at[axis] - sx_scaling_offset(truth->scaling, axis)) *
                                           sx_scaling_factor(truth->scaling, axis);
  }
  guint8 *sides = g_new0(guint8, count + 1);
  if (!sx_predictor_has_scores(truth->predictor)) {
    sx_predictor_classify(truth->predictor, points, sides);
    return sides;
  }
  g_autofree double *scores = g_new(double, points->stride + 1);
  sx_predictor_score(truth->predictor, points, scores);
  for (gsize i = 0; i < count; i++)
    sides[i] = scores[i] >= truth->level;
  return sides;
}

/* The smallest of some circles around the place on which the side changes. */
static double distance_to_truth(const SxTestTruth *truth, SxVertex place) {
  static const double radii[] = {0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.75, 1, 1.5, 2, 3, 4};
  for (guint i = 0; i < G_N_ELEMENTS(radii); i++) {
    SxVertex circle[DIRECTIONS] = {place};
    for (guint k = 1; k < DIRECTIONS; k++)
      circle[k] = (SxVertex){place.x + radii[i] * cos(2 * G_PI * k / (DIRECTIONS - 1)),
                             place.y + radii[i] * sin(2 * G_PI * k / (DIRECTIONS - 1))};
    g_autofree guint8 *sides = sx_test_sides(truth, circle, DIRECTIONS);
    if (memcmp(sides, sides + 1, DIRECTIONS - 1) != 0)
      return radii[i];
  }
  return INFINITY;
}

static SxVertex between(SxVertex one, SxVertex other, double share) {
  return (SxVertex){one.x + share * (other.x - one.x), one.y + share * (other.y - one.y)};
}

static double measure_stray(const SxTestTruth *truth, const SxCurves *curves) {
  double worst = 0;
  for (guint index = 0; index < sx_curves_count(curves); index++) {
    SxCurve curve = sx_curves_get(curves, index);
    for (guint i = 0; i < 2 * (curve.count - 1); i++) {
      SxVertex place = between(curve.vertices[i / 2], curve.vertices[i / 2 + 1], i % 2 * 0.5);
      double distance = distance_to_truth(truth, place);
      worst = MAX(worst, distance);
    }
  }
  return worst;
}

/* Whether the border cuts a circle around the place into two nearly equal parts. */
static gboolean is_broad(const SxTestTruth *truth, SxVertex place, double finest) {
  SxVertex around[DIRECTIONS];
  for (guint k = 0; k < DIRECTIONS; k++)
    around[k] = (SxVertex){place.x + finest * cos(2 * G_PI * k / DIRECTIONS),
                           place.y + finest * sin(2 * G_PI * k / DIRECTIONS)};
  g_autofree guint8 *sides = sx_test_sides(truth, around, DIRECTIONS);
  guint changes = 0, like_first = 0;
  for (guint k = 0; k < DIRECTIONS; k++) {
    changes += sides[k] != sides[(k + 1) % DIRECTIONS];
    like_first += sides[k] == sides[0];
  }
  return changes == 2 && MIN(like_first, DIRECTIONS - like_first) >= DIRECTIONS * 3 / 8;
}

static void probe(const SxTestTruth *truth, const SxCurves *curves, SxVertex one, SxVertex other,
                  guint8 side, double finest, SxTestCurveError *error) {
  for (guint round = 0; round < BISECTIONS; round++) {
    SxVertex middle = between(one, other, 0.5);
    g_autofree guint8 *found = sx_test_sides(truth, &middle, 1);
    *(*found == side ? &one : &other) = middle;
  }
  if (finest > 0 && !is_broad(truth, one, finest))
    return;
  SxVertex nearest = {INFINITY, INFINITY};
  sx_curves_find_nearest(curves, one, &nearest);
  error->missed = MAX(error->missed, hypot(nearest.x - one.x, nearest.y - one.y));
  error->n_probed++;
}

SxTestCurveError sx_test_curve_error(const SxTestTruth *truth, const SxCurves *curves,
                                     double spacing, double finest) {
  const SxViewport *viewport = truth->viewport;
  SxTestCurveError error = {.stray = measure_stray(truth, curves)};
  gsize columns = (gsize)(viewport->width / spacing), lines = (gsize)(viewport->height / spacing);
  g_autofree SxVertex *places = g_new0(SxVertex, columns * lines);
  for (gsize line = 0; line < lines; line++)
    for (gsize column = 0; column < columns; column++)
      places[line * columns + column] = (SxVertex){viewport->left + (column + 0.37) * spacing,
                                                   viewport->top + (line + 0.61) * spacing};
  g_autofree guint8 *sides = sx_test_sides(truth, places, columns * lines);
  for (gsize line = 0, i = 0; line < lines; line++)
    for (gsize column = 0; column < columns; column++, i++) {
      if (column + 1 < columns && sides[i] != sides[i + 1])
        probe(truth, curves, places[i], places[i + 1], sides[i], finest, &error);
      if (line + 1 < lines && sides[i] != sides[i + columns])
        probe(truth, curves, places[i], places[i + columns], sides[i], finest, &error);
    }
  return error;
}
