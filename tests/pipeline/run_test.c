#include "engine/data/edit.h"
#include "engine/kernels/kernel.h"
#include "engine/pipeline/timeline.h"
#include "tests/support/fixtures.h"

static void test_too_few_classes_give_no_model(void) {
  sx_autoshared const SxDataset *none = sx_test_dataset(NULL, 0);
  sx_autoshared const SxDataset *one = SX_TEST_DATASET({0, 0, 1}, {1, 1, 1});
  sx_autoshared const SxResult *of_none = sx_test_result(none, ""),
                               *of_one = sx_test_result(one, "");
  g_assert_cmpint(of_none->outcome, ==, SX_OUTCOME_NO_POINTS);
  g_assert_cmpint(of_one->outcome, ==, SX_OUTCOME_ONE_CLASS);
  g_assert_null(of_one->model);
}

static void test_an_emptied_class_drops_out(void) {
  sx_autoshared const SxDataset *three = SX_TEST_DATASET({-1, 0, 0}, {0, 5, 1}, {1, 0, 2});
  sx_autoshared const SxResult *warm = sx_test_result(three, "kernel=linear C=10");
  sx_autoshared const SxDataset *two = sx_dataset_remove(three, (SxRows){&(guint32){1}, 1});
  g_autoptr(SxRun) run = sx_run_new(two, warm->settings, SX_RUN_FASTEST, warm, NULL);
  sx_run_advance(run, SX_UNLIMITED);
  sx_autoshared const SxResult *result = sx_run_result(run);
  g_assert_cmpint(sx_result_sign(result, 0), ==, -1);
  g_assert_cmpint(sx_result_sign(result, 1), ==, 0);
  g_assert_cmpint(sx_result_sign(result, 2), ==, 1);
  g_assert_cmpmem(result->predicted, 2, ((guint8[]){0, 2}), 2);
}

static void test_swapping_changes_signs_and_no_prediction(void) {
  sx_autoshared const SxDataset *data = sx_test_generate("moons", 80, 0.3);
  sx_autoshared const SxResult *plain = sx_test_result(data, "tol=1e-9");
  sx_autoshared const SxResult *swapped = sx_test_result(data, "tol=1e-9 swap-classes=true");
  g_assert_cmpmem(plain->predicted, data->n_rows, swapped->predicted, data->n_rows);
  for (gsize row = 0; row < data->n_rows; row++)
    g_assert_cmpfloat_with_epsilon(plain->scores[row], -swapped->scores[row], 1e-6);
}

static void test_test_rows_shape_nothing(void) {
  sx_autoshared const SxDataset *data = sx_test_generate("moons", 60, 0.3);
  sx_autoshared const SxDataset *more =
      sx_dataset_add_points(data, &(SxPlanePoint){900, -3, 1}, 1, NULL);
  sx_autoshared const SxDataset *held_out =
      sx_dataset_set_test(more, (SxRows){&(guint32){60}, 1}, TRUE);
  sx_autoshared const SxResult *without = sx_test_result(data, "scale=standard");
  sx_autoshared const SxResult *with = sx_test_result(held_out, "scale=standard");
  g_assert_cmpuint(with->n_test, ==, 1);
  g_assert_cmpmem(with->scores, 60 * sizeof(double), without->scores, 60 * sizeof(double));
}

static void test_a_typed_gamma_outlasts_new_data(void) {
  sx_autoshared const SxDataset *before = SX_TEST_DATASET({-1, -1, 0}, {1, 1, 1});
  sx_autoshared const SxDataset *after = SX_TEST_DATASET({-2, -2, 0}, {2, 2, 1});
  const struct {
    const char *assignments;
    double gamma;
  } cases[] = {{"", 0.125}, {"gamma=3", 3}};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    sx_autoshared const SxSettings *old = sx_test_settings(before, cases[i].assignments);
    sx_autoshared const SxSettings *renewed = sx_settings_renew(old, before, after, FALSE);
    g_assert_cmpfloat(sx_kernel_from_params(&renewed->params).gamma, ==, cases[i].gamma);
  }
}

/* Visits steps in a random order and compares each with a run that went straight through. */
static void check_timeline(const SxDataset *data, const char *assignments) {
  sx_autoshared const SxSettings *settings = sx_test_settings(data, assignments);
  g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func((GDestroyNotify)sx_shared_unref);
  g_autoptr(SxRun) run = sx_run_new(data, settings, SX_RUN_WATCHED, NULL, NULL);
  for (; !sx_run_is_finished(run); sx_run_step(run))
    if (sx_run_steps(run) == states->len)
      g_ptr_array_add(states, (gpointer)sx_run_result(run));
  guint64 last = sx_run_steps(run);

  g_autoptr(SxTimeline) timeline = sx_timeline_new(data, settings, NULL);
  SxRandom random = {11};
  for (guint visit = 0; visit < 60; visit++) {
    guint64 step = sx_random_below(&random, last);
    sx_autoshared const SxResult *found = NULL;
    while (!found)
      found = sx_timeline_seek(timeline, step, g_get_monotonic_time());
    const SxResult *expected = states->pdata[step];
    g_assert_cmpuint(found->snapshot->steps, ==, step);
    g_assert_cmpmem(found->event.points, sizeof found->event.points, expected->event.points,
                    sizeof found->event.points);
    g_assert_cmpmem(found->predicted, data->n_rows, expected->predicted, data->n_rows);
    if (found->scores)
      g_assert_cmpmem(found->scores, data->n_rows * sizeof(double), expected->scores,
                      data->n_rows * sizeof(double));
  }
  sx_autoshared const SxResult *end = sx_timeline_seek(timeline, G_MAXUINT64, SX_NO_DEADLINE);
  sx_autoshared const SxCourse *course = sx_timeline_course(timeline);
  g_assert_cmpint(end->snapshot->status, !=, SX_STATUS_RUNNING);
  g_assert_nonnull(end->event.id);
  g_assert_true(course->is_complete);
  g_assert_cmpuint(course->n_steps, ==, last);
  g_assert_cmpuint(course->samples[course->n_samples - 1].step, ==, last);
}

static void test_the_timeline_replays_identically(void) {
  sx_autoshared const SxDataset *moons = sx_test_generate("moons", 60, 0.3);
  sx_autoshared const SxDataset *blobs = sx_test_generate("three-blobs", 45, 1);
  check_timeline(moons, "C=100");
  check_timeline(moons, "learner=perceptron order=random max-steps=5000");
  check_timeline(moons, "learner=pocket order=random start=random");
  check_timeline(moons, "learner=batch-perceptron");
  check_timeline(moons, "learner=kernel-perceptron kernel=poly degree=2");
  check_timeline(blobs, "C=10");
}

/* The partner has the best score, and an unclipped step gains half of it. */
static void test_candidates_explain_the_choice(void) {
  sx_autoshared const SxDataset *data = sx_test_generate("moons", 50, 0.3);
  sx_autoshared const SxSettings *settings = sx_test_settings(data, "C=100");
  g_autoptr(SxRun) run = sx_run_new(data, settings, SX_RUN_WATCHED, NULL, NULL);
  double objective = 0;
  for (guint step = 0; step < 30; step++) {
    sx_run_step(run);
    sx_autoshared const SxResult *result = sx_run_result(run);
    const double *scores = sx_snapshot_array(result->snapshot, SX_CANDIDATES);
    double best = scores[result->event.points[1] - 1], before = objective;
    objective = sx_numbers_get(&result->snapshot->scalars, SX_DUAL_OBJECTIVE);
    for (gsize row = 0; row < data->n_rows; row++)
      g_assert_cmpfloat(scores[row], <=, best * (1 + 1e-9));
    if (sx_numbers_get(&result->event.numbers, "clipped") == 0)
      g_assert_cmpfloat_with_epsilon(objective - before, best / 2, 1e-7);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/run/too-few-classes-give-no-model", test_too_few_classes_give_no_model);
  g_test_add_func("/run/an-emptied-class-drops-out", test_an_emptied_class_drops_out);
  g_test_add_func("/run/swapping-changes-signs-and-no-prediction",
                  test_swapping_changes_signs_and_no_prediction);
  g_test_add_func("/run/test-rows-shape-nothing", test_test_rows_shape_nothing);
  g_test_add_func("/run/a-typed-gamma-outlasts-new-data", test_a_typed_gamma_outlasts_new_data);
  g_test_add_func("/run/the-timeline-replays-identically", test_the_timeline_replays_identically);
  g_test_add_func("/run/candidates-explain-the-choice", test_candidates_explain_the_choice);
  return g_test_run();
}
