#include "engine/model/regions.h"

#include "engine/model/stand_in.h"
#include "engine/multiclass/scheme.h"
#include "tests/support/contours.h"
#include "tests/support/fixtures.h"

#include <math.h>

static const SxSnapshot *fit(const SxDataset *data, const char *settings) {
  sx_autoshared const SxProblem *problem = sx_test_problem(data, settings, NULL);
  const SxStepperType *scheme = sx_params_get_choice(&problem->params, &sx_multiclass_param);
  g_autoptr(SxStepper) stepper = scheme->create(problem, NULL, NULL);
  sx_stepper_step(stepper, SX_UNLIMITED, NULL);
  return sx_stepper_snapshot(stepper);
}

static guint8 class_at(const SxRegions *regions, SxVertex place) {
  const SxLattice *lattice = &regions->crossings->lattice;
  double column = (place.x - lattice->left) / lattice->step;
  double line = (place.y - lattice->top) / lattice->step;
  SxCell cell = sx_crossings_cell(regions->crossings, (guint)column, (guint)line);
  return sx_cell_side_at(&cell, column - floor(column), line - floor(line));
}

/* Wherever the regions and the predictor disagree, a drawn border is near. */
static void assert_same_classes(const SxRegions *regions, const SxTestTruth *truth) {
  SxVertex places[4000];
  SxRandom random = {1};
  const SxViewport *view = truth->viewport;
  for (guint i = 0; i < G_N_ELEMENTS(places); i++)
    places[i] = (SxVertex){view->left + sx_random_uniform(&random, 0, view->width),
                           view->top + sx_random_uniform(&random, 0, view->height)};
  g_autofree guint8 *classes = sx_test_sides(truth, places, G_N_ELEMENTS(places));
  guint n_wrong = 0;
  for (guint i = 0; i < G_N_ELEMENTS(places); i++) {
    if (class_at(regions, places[i]) == classes[i])
      continue;
    SxVertex nearest;
    g_assert_true(sx_curves_find_nearest(regions->borders, places[i], &nearest));
    g_assert_cmpfloat(hypot(nearest.x - places[i].x, nearest.y - places[i].y), <, 2);
    n_wrong++;
  }
  g_assert_cmpuint(n_wrong, <=, G_N_ELEMENTS(places) / 400);
}

static void test_against_the_rule(void) {
  static const char *const cases[] = {"kernel=linear", "gamma=0.1 C=0.1", "gamma=1",
                                      "kernel=poly degree=2 C=0.01"};
  sx_autoshared const SxDataset *data = sx_generate(sx_generator_find("five-blobs"), 150, 1, 2);
  SxViewport view = sx_viewport_fit(sx_bounds_around(data), NULL, 20, 10, 450, 330);
  g_autoptr(SxPool) pool = sx_pool_new(2);
  for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_test_message("%s", cases[i]);
    sx_autoshared const SxSnapshot *snapshot = fit(data, cases[i]);
    sx_autoshared const SxRegions *regions =
        sx_regions_compute(snapshot->predictor, snapshot->problem, &view, NULL, pool, NULL);
    SxTestTruth truth = {snapshot->predictor, &view};
    assert_same_classes(regions, &truth);
    /* Corners and junctions are cut within their cell of four pixels. */
    SxTestCurveError error = sx_test_curve_error(&truth, regions->borders, 9, 6);
    g_assert_cmpuint(error.n_probed, >, 50);
    g_assert_cmpfloat(error.missed, <=, 0.5);
    g_assert_cmpfloat(error.stray, <=, 2);
  }
}

/* Three points at the corners of a triangle: three straight borders from its circumcentre. */
static void test_junction(void) {
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({0, 0, 0}, {4, 0, 1}, {2, 4, 2});
  sx_autoshared const SxSnapshot *snapshot = fit(data, "kernel=linear C=100");
  SxViewport view = sx_viewport_fit((SxBounds){-1, 5.1, -1, 5}, NULL, 0, 0, 300, 300);
  sx_autoshared const SxRegions *regions =
      sx_regions_compute(snapshot->predictor, snapshot->problem, &view, NULL, NULL, NULL);
  g_assert_cmpuint(sx_curves_count(regions->borders), ==, 3);
  double x = sx_viewport_to_column(&view, 2), y = sx_viewport_to_line(&view, 1.5);
  for (guint i = 0; i < 3; i++) {
    SxCurve curve = sx_curves_get(regions->borders, i);
    SxVertex first = curve.vertices[0], last = curve.vertices[curve.count - 1];
    g_assert_cmpfloat(MIN(hypot(first.x - x, first.y - y), hypot(last.x - x, last.y - y)), <, 3);
    g_assert_cmpuint(curve.count, <=, 5);
  }
}

static void test_islands(void) {
  sx_autoshared const SxDataset *data = sx_generate(sx_generator_find("five-blobs"), 40, 2, 4);
  sx_autoshared const SxSnapshot *snapshot = fit(data, "gamma=300 C=10");
  SxViewport view = sx_viewport_fit(sx_bounds_around(data), NULL, 0, 0, 640, 640);
  sx_autoshared const SxRegions *regions =
      sx_regions_compute(snapshot->predictor, snapshot->problem, &view, NULL, NULL, NULL);
  for (gsize row = 0; row < data->n_rows; row++) {
    SxVertex place = {sx_viewport_to_column(&view, sx_dataset_feature(data, 0)[row]),
                      sx_viewport_to_line(&view, sx_dataset_feature(data, 1)[row])};
    g_assert_cmpuint(class_at(regions, place), ==, data->labels[row]);
  }
}

static void test_stand_in(void) {
  sx_autoshared const SxDataset *data = sx_generate(sx_generator_find("moons"), 200, 0.3, 1);
  sx_autoshared const SxProblem *problem = sx_test_problem(data, "gamma=1", NULL);
  sx_autoshared const SxSnapshot *snapshot = sx_test_fit(problem, NULL);
  SxViewport view = sx_viewport_fit(sx_bounds_around(data), NULL, 0, 0, 600, 400);
  sx_autoshared const SxPredictor *table =
      sx_stand_in_new(snapshot->predictor, &view, NULL, 10000, NULL, NULL);
  g_assert_true(table != snapshot->predictor);
  double scores[200];
  sx_predictor_score(table, problem->points, scores);
  for (guint i = 0; i < G_N_ELEMENTS(scores); i++)
    g_assert_cmpfloat_with_epsilon(scores[i], sx_snapshot_array(snapshot, SX_SCORES)[i], 2e-3);

  sx_autoshared const SxPredictor *itself =
      sx_stand_in_new(snapshot->predictor, &view, NULL, 20, NULL, NULL);
  g_assert_true(itself == snapshot->predictor);
}

static void test_cancelled(void) {
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({0, 0, 0}, {4, 0, 1}, {2, 4, 2});
  sx_autoshared const SxSnapshot *snapshot = fit(data, "");
  SxViewport view = sx_viewport_fit(sx_bounds_around(data), NULL, 0, 0, 300, 300);
  SxTask task = {0};
  sx_task_cancel(&task);
  g_assert_null(
      sx_regions_compute(snapshot->predictor, snapshot->problem, &view, NULL, NULL, &task));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/regions/against-the-rule", test_against_the_rule);
  g_test_add_func("/regions/junction", test_junction);
  g_test_add_func("/regions/islands", test_islands);
  g_test_add_func("/regions/stand-in", test_stand_in);
  g_test_add_func("/regions/cancelled", test_cancelled);
  return g_test_run();
}
