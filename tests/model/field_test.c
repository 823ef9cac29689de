#include "engine/model/field.h"

#include "engine/model/expansion.h"
#include "tests/support/contours.h"
#include "tests/support/fixtures.h"

#include <math.h>

#define HALF_PIXEL 0.5

static SxViewport view_of(SxBounds bounds) {
  return sx_viewport_fit(bounds, NULL, 30, 10, 480, 300);
}

static const SxField *compute(const SxPredictor *predictor, const SxViewport *viewport) {
  return sx_field_compute(predictor, 1, viewport, NULL, NULL, NULL);
}

static const SxCurves *contour(const SxField *field, int level) {
  return level == 0 ? field->boundary : field->margins[level > 0];
}

static const SxSnapshot *fit(const SxDataset *owned, const char *settings) {
  sx_autoshared const SxDataset *data = owned;
  sx_autoshared const SxProblem *problem = sx_test_problem(data, settings, NULL);
  return sx_test_fit(problem, NULL);
}

static const SxPredictor *bumps(double gamma, const SxVertex *places, const double *weights,
                                gsize count, double bias) {
  SxParams params = sx_test_params("kernel=rbf");
  SxKernel kernel = sx_kernel_from_params(&params);
  kernel.gamma = gamma;
  SxPoints *centres = sx_points_new(count, 2);
  for (gsize i = 0; i < count; i++) {
    sx_points_feature(centres, 0)[i] = places[i].x;
    sx_points_feature(centres, 1)[i] = places[i].y;
  }
  return sx_expansion_new(&kernel, centres, sx_shared_copy(weights, count * sizeof *weights), bias);
}

/* One curve, across the whole viewport, on which a·x + b·y = c. */
static void assert_line(const SxCurves *curves, const SxViewport *view, double a, double b,
                        double c) {
  g_assert_cmpuint(sx_curves_count(curves), ==, 1);
  SxCurve curve = sx_curves_get(curves, 0);
  g_assert_cmpuint(curve.count, ==, 2);
  for (const SxVertex *at = curve.vertices; at < curve.vertices + 2; at++) {
    g_assert_cmpfloat_with_epsilon(
        a * sx_viewport_to_x(view, at->x) + b * sx_viewport_to_y(view, at->y), c, 1e-6);
    g_assert_true(at->x <= view->left || at->x >= view->left + view->width || at->y <= view->top ||
                  at->y >= view->top + view->height);
  }
}

static void test_slanting_margins(void) {
  sx_autoshared const SxSnapshot *snapshot =
      fit(SX_TEST_DATASET({0, 0, 0}, {2, 2, 1}), "kernel=linear C=100");
  SxViewport view = view_of((SxBounds){-1, 3, -1, 3});
  sx_autoshared const SxField *field = compute(snapshot->predictor, &view);
  for (int level = -1; level <= 1; level++)
    assert_line(contour(field, level), &view, 1, 1, 2 + 2 * level);
}

/* In this view all three lines run exactly through the lattice's nodes. */
static void test_lines_through_nodes(void) {
  SxViewport view = {{-3, 5, -3, 5}, 0, 0, 384, 384};
  for (int upright = 0; upright < 2; upright++) {
    sx_autoshared const SxPredictor *line =
        sx_expansion_new_linear((const double[]){upright, 1 - upright}, 2, -1);
    sx_autoshared const SxField *field = compute(line, &view);
    for (int level = -1; level <= 1; level++)
      assert_line(contour(field, level), &view, upright, 1 - upright, 1 + level);
  }
}

static void test_scaling(void) {
  sx_autoshared SxScaling *scaling = sx_scaling_new(SX_SCALE_STANDARD, 2);
  scaling->offsets[0] = 40;
  scaling->offsets[1] = 7e4;
  scaling->factors[0] = 0.1;
  scaling->factors[1] = 1e-4;
  sx_autoshared const SxPredictor *line = sx_expansion_new_linear((const double[]){1, 2}, 2, 0);
  SxViewport view = sx_viewport_fit((SxBounds){20, 60, 5e4, 9e4}, scaling, 0, 0, 400, 300);
  sx_autoshared const SxField *field = sx_field_compute(line, 0, &view, scaling, NULL, NULL);
  assert_line(field->boundary, &view, 0.1, 2e-4, 4 + 14);
  g_assert_null(field->margins[0]);
}

static void test_against_exact_scores(void) {
  static const struct {
    const char *shape, *settings;
    double zoom;
  } cases[] = {
      {"moons", "gamma=1 C=1", 1},
      {"moons", "gamma=1 C=10", 0.1},
      {"spirals", "gamma=1 C=10", 1},
      {"circles", "kernel=poly degree=2", 1},
      {"moons", "kernel=poly degree=5", 1},
      {"moons", "kernel=poly degree=10 C=0.01", 0.2},
      {"moons", "kernel=sigmoid gamma=0.5", 1},
      {"overlap", "kernel=sigmoid gamma=3", 1},
  };
  g_autoptr(SxPool) pool = sx_pool_new(2);
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_test_message("%s, %s", cases[i].shape, cases[i].settings);
    const SxDataset *data = sx_generate(sx_generator_find(cases[i].shape), 80, 0.15, i);
    SxBounds around = sx_bounds_around(data);
    double out = 1 / cases[i].zoom;
    SxViewport view = view_of(
        (SxBounds){around.x_min * out, around.x_max * out, around.y_min * out, around.y_max * out});
    sx_autoshared const SxSnapshot *snapshot = fit(data, cases[i].settings);
    sx_autoshared const SxField *field =
        sx_field_compute(snapshot->predictor, 1, &view, NULL, pool, NULL);
    for (int level = -1; level <= 1; level++) {
      SxTestCurveError error = sx_test_curve_error(
          &(SxTestTruth){snapshot->predictor, &view, NULL, level}, contour(field, level), 7, 3);
      g_assert_cmpuint(error.n_probed, >, level == 0 ? 10 : 0);
      g_assert_cmpfloat(error.stray, <=, HALF_PIXEL);
      g_assert_cmpfloat(error.missed, <=, HALF_PIXEL);
    }
  }
}

/* The lattice is coarsest on a large screen. */
static void test_full_screen(void) {
  const SxDataset *data = sx_generate(sx_generator_find("moons"), 100, 0.25, 1);
  SxViewport view = sx_viewport_fit(sx_bounds_around(data), NULL, 0, 0, 1920, 1080);
  sx_autoshared const SxSnapshot *snapshot = fit(data, "gamma=1 C=100");
  sx_autoshared const SxField *field = compute(snapshot->predictor, &view);
  for (int level = -1; level <= 1; level++) {
    SxTestCurveError error = sx_test_curve_error(
        &(SxTestTruth){snapshot->predictor, &view, NULL, level}, contour(field, level), 20, 0);
    g_assert_cmpuint(error.n_probed, >, 100);
    g_assert_cmpfloat(MAX(error.stray, error.missed), <=, HALF_PIXEL);
  }
}

/* Every curve is closed, and a circle of this many pixels around one of the places. */
static void assert_circles(const SxCurves *curves, const SxViewport *view, const SxVertex *places,
                           guint count, double radius, double tolerance) {
  g_assert_cmpuint(sx_curves_count(curves), ==, count);
  for (guint index = 0; index < count; index++) {
    SxCurve curve = sx_curves_get(curves, index);
    g_assert_cmpmem(curve.vertices, sizeof(SxVertex), curve.vertices + curve.count - 1,
                    sizeof(SxVertex));
    for (const SxVertex *at = curve.vertices; at < curve.vertices + curve.count; at++) {
      double nearest = INFINITY;
      for (guint i = 0; i < count; i++)
        nearest = fmin(nearest, hypot(at->x - sx_viewport_to_column(view, places[i].x),
                                      at->y - sx_viewport_to_line(view, places[i].y)));
      g_assert_cmpfloat_with_epsilon(nearest, radius, tolerance);
    }
  }
}

/* 2·exp(−γr²) − 0.5 is zero at r² = ln 4 / γ. */
static void test_islands_from_afar(void) {
  SxVertex places[24];
  double weights[G_N_ELEMENTS(places)];
  SxRandom random = {3};
  for (guint i = 0; i < G_N_ELEMENTS(places); i++) {
    guint row = i / 6;
    places[i] = (SxVertex){i % 6 - 2.5 + sx_random_uniform(&random, -0.1, 0.1),
                           row - 1.5 + sx_random_uniform(&random, -0.1, 0.1)};
    weights[i] = 2;
  }
  static const double cases[][2] = {{50, 2.5}, {3000, 2.5}, {100, 12}, {100, 20}}; /* γ, reach */
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    double gamma = cases[i][0], reach = cases[i][1];
    sx_autoshared const SxPredictor *islands = bumps(gamma, places, weights, 24, -0.5);
    SxViewport view = view_of((SxBounds){-reach, reach, -reach, reach});
    sx_autoshared const SxField *field = compute(islands, &view);
    double radius = sqrt(log(4) / gamma) * view.height / (2 * reach);
    assert_circles(field->boundary, &view, places, 24, radius, 0.25);
  }
}

/* Three bumps of weight 10¹⁰ nearly cancel, and leave one of weight 2 to within 10⁻⁴ or so. */
static void test_huge_weights(void) {
  const SxVertex places[] = {{0, 0}, {-1e-8, 0}, {1e-8, 0}};
  sx_autoshared const SxPredictor *predictor =
      bumps(1, places, (const double[]){2 + 2e10, -1e10, -1e10}, 3, -0.5);
  SxViewport view = view_of((SxBounds){-2, 2, -2, 2});
  sx_autoshared const SxField *field = compute(predictor, &view);
  assert_circles(field->boundary, &view, places, 1, sqrt(log(4)) * view.height / 4, 0.02);
}

static void test_close_up(void) {
  const SxVertex place = {0, 0};
  sx_autoshared const SxPredictor *predictor = bumps(1, &place, (const double[]){2}, 1, -0.5);
  double edge = sqrt(log(4));
  SxViewport view = view_of((SxBounds){edge - 1e-8, edge + 1e-8, -1e-8, 1e-8});
  sx_autoshared const SxField *field = compute(predictor, &view);
  g_assert_cmpuint(sx_curves_count(field->boundary), ==, 1);
  SxCurve curve = sx_curves_get(field->boundary, 0);
  for (guint i = 0; i < curve.count; i++)
    g_assert_cmpfloat_with_epsilon(curve.vertices[i].x, sx_viewport_to_column(&view, edge), 0.05);
}

/* With no bias, the boundary lies where both bumps have faded to 10⁻³⁵. */
static void test_tails_decide(void) {
  const SxVertex places[] = {{-1, 0}, {1, 0}};
  sx_autoshared const SxPredictor *predictor = bumps(80, places, (const double[]){-1, 1}, 2, 0);
  SxViewport view = view_of((SxBounds){-1.3, 1.2, -0.7, 0.7});
  sx_autoshared const SxField *field = sx_field_compute(predictor, 0, &view, NULL, NULL, NULL);
  g_assert_cmpuint(sx_curves_count(field->boundary), ==, 1);
  SxCurve curve = sx_curves_get(field->boundary, 0);
  for (guint i = 0; i < curve.count; i++)
    g_assert_cmpfloat_with_epsilon(curve.vertices[i].x, sx_viewport_to_column(&view, 0),
                                   HALF_PIXEL);
}

static void test_many_centres(void) {
  g_autofree SxVertex *places = g_new(SxVertex, 3000);
  g_autofree double *weights = g_new(double, 3000);
  SxRandom random = {8};
  for (guint i = 0; i < 3000; i++) {
    places[i] = (SxVertex){sx_random_normal(&random), sx_random_normal(&random)};
    weights[i] = places[i].x > sin(2 * places[i].y) ? 0.02 : -0.02;
  }
  sx_autoshared const SxPredictor *predictor = bumps(2, places, weights, 3000, 0.1);
  SxViewport view = view_of((SxBounds){-2, 2, -2, 2});
  g_autoptr(SxPool) pool = sx_pool_new(3);
  sx_autoshared const SxField *alone = compute(predictor, &view);
  sx_autoshared const SxField *shared = sx_field_compute(predictor, 1, &view, NULL, pool, NULL);
  gsize bytes = sx_lattice_size(&alone->lattice) * sizeof(double);
  g_assert_cmpmem(alone->scores, bytes, shared->scores, bytes);
  SxTestCurveError error =
      sx_test_curve_error(&(SxTestTruth){predictor, &view}, shared->boundary, 25, 0);
  g_assert_cmpuint(error.n_probed, >, 10);
  g_assert_cmpfloat(MAX(error.stray, error.missed), <=, 0.1);
}

static void test_overflow(void) {
  sx_autoshared const SxSnapshot *snapshot =
      fit(SX_TEST_DATASET({0, 0, 0}, {1, 1, 1}, {-1, 1, 0}), "kernel=poly degree=7");
  SxViewport view = sx_viewport_fit((SxBounds){-1e90, 1e90, -1e90, 1e90}, NULL, 0, 0, 120, 90);
  sx_autoshared const SxField *field = compute(snapshot->predictor, &view);
  for (gsize i = 0; i < sx_lattice_size(&field->lattice); i++)
    g_assert_true(isfinite(field->scores[i]));
  for (guint i = 0; i < field->boundary->vertices->len; i++) {
    SxVertex at = g_array_index(field->boundary->vertices, SxVertex, i);
    g_assert_true(at.x >= 0 && at.x <= 120 && at.y >= 0 && at.y <= 90);
  }
}

static void test_cancelled(void) {
  sx_autoshared const SxPredictor *line = sx_expansion_new_linear((const double[]){1, 1}, 2, 0);
  SxViewport view = view_of((SxBounds){-1, 1, -1, 1});
  SxTask task = {0};
  sx_task_cancel(&task);
  g_assert_null(sx_field_compute(line, 1, &view, NULL, NULL, &task));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/field/slanting-margins", test_slanting_margins);
  g_test_add_func("/field/lines-through-nodes", test_lines_through_nodes);
  g_test_add_func("/field/scaling", test_scaling);
  g_test_add_func("/field/against-exact-scores", test_against_exact_scores);
  g_test_add_func("/field/full-screen", test_full_screen);
  g_test_add_func("/field/islands-from-afar", test_islands_from_afar);
  g_test_add_func("/field/huge-weights", test_huge_weights);
  g_test_add_func("/field/close-up", test_close_up);
  g_test_add_func("/field/tails-decide", test_tails_decide);
  g_test_add_func("/field/many-centres", test_many_centres);
  g_test_add_func("/field/overflow", test_overflow);
  g_test_add_func("/field/cancelled", test_cancelled);
  return g_test_run();
}
