/* The hard margin's verdicts, against counts and constructions known from geometry. */
#include "tests/support/machines.h"

#include <math.h>

static SxStatus judge(const SxTestPoint *points, gsize count, const char *assignments) {
  sx_autoshared const SxDataset *data = sx_test_dataset(points, count);
  g_autofree char *all = g_strconcat("C=inf ", assignments, NULL);
  sx_autoshared const SxProblem *problem = sx_test_problem(data, all, NULL);
  sx_autoshared const SxSnapshot *snapshot = sx_test_fit(problem, NULL);
  if (snapshot->status == SX_STATUS_CONVERGED)
    sx_assert_optimal(snapshot);
  for (guint i = 0; i < snapshot->scalars.count; i++)
    g_assert_true(isfinite(snapshot->scalars.entries[i].value));
  return snapshot->status;
}

/* Of the labellings with both classes. Every one must get a verdict. */
static guint count_separable(SxTestPoint *points, gsize count, const char *assignments) {
  guint n_separable = 0;
  for (guint labels = 1; labels + 1 < 1U << count; labels++) {
    for (gsize i = 0; i < count; i++)
      points[i].label = labels >> i & 1;
    SxStatus status = judge(points, count, assignments);
    g_assert_true(status == SX_STATUS_CONVERGED || status == SX_STATUS_NOT_SEPARABLE);
    n_separable += status == SX_STATUS_CONVERGED;
  }
  return n_separable;
}

/* Cover (1965): n points in general position have 2·Σ_{k≤d} C(n−1, k) separable labellings in d
 * dimensions, the two with one class among them. */
static void test_cover_counts(void) {
  SxRandom random = {1};
  SxTestPoint points[8];
  for (gsize i = 0; i < G_N_ELEMENTS(points); i++)
    points[i] = (SxTestPoint){sx_random_normal(&random) + 1, sx_random_normal(&random)};
  g_assert_cmpuint(count_separable(points, 4, "kernel=linear") + 2, ==, 14);
  g_assert_cmpuint(count_separable(points, 8, "kernel=linear") + 2, ==, 58);
  g_assert_cmpuint(count_separable(points, 8, "kernel=poly degree=2") + 2, ==, 240);
  g_assert_cmpuint(count_separable(points, 8, "kernel=poly degree=2 coef0=0") + 2, ==, 128);
  g_assert_cmpuint(count_separable(points, 6, "kernel=rbf") + 2, ==, 64);
  SxTestPoint line[] = {{0.1, 0.3}, {0.2, 0.6}, {0.7, 2.1}};
  g_assert_cmpuint(count_separable(line, 3, "kernel=linear") + 2, ==, 6);
}

static void test_narrow_lanes(void) {
  for (int power = 0; power >= -9; power--) {
    double lane = pow(10, power);
    SxTestPoint points[] = {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0.3, lane, 1}, {0, 1, 1}};
    SxStatus status = judge(points, 5, "kernel=linear");
    g_assert_cmpint(status, !=, SX_STATUS_NOT_SEPARABLE);
    g_assert_true(power < -5 || status == SX_STATUS_CONVERGED);
    points[3].y = -lane / 2;
    g_assert_cmpint(judge(points, 5, "kernel=linear"), !=, SX_STATUS_CONVERGED);
  }
}

static void test_any_units(void) {
  SxTestPoint points[] = {{1e6, 1e-9, 1}, {1e6 + 1, 2e-9, 1}, {1e6, 2e-9, 0}, {1e6 + 1, 1e-9, 0}};
  g_assert_cmpint(judge(points, 4, "kernel=linear"), ==, SX_STATUS_NOT_SEPARABLE);
}

/* Always separable, however fine the separator. */
static void test_wide_gaussian(void) {
  SxTestPoint points[12];
  for (gsize i = 0; i < 12; i++)
    points[i] = (SxTestPoint){cos(G_PI * i / 6), sin(G_PI * i / 6), i % 2};
  g_assert_cmpint(judge(points, 12, "gamma=0.1"), ==, SX_STATUS_CONVERGED);
  g_assert_cmpint(judge(points, 12, "gamma=0.001"), ==, SX_STATUS_NOT_CONVERGED);
  g_assert_cmpint(judge(points, 12, "kernel=sigmoid gamma=0.001 max-steps=10000"), ==,
                  SX_STATUS_UNDECIDED);
}

static void test_many_points(void) {
  static const struct {
    const char *shape, *assignments;
    SxStatus status;
  } cases[] = {
      {"separable", "kernel=linear C=inf", SX_STATUS_CONVERGED},
      {"moons", "kernel=linear C=inf", SX_STATUS_NOT_SEPARABLE},
      {"circles", "kernel=poly degree=2 C=inf", SX_STATUS_CONVERGED},
      {"checkerboard", "kernel=poly degree=4 C=inf", SX_STATUS_NOT_SEPARABLE},
      {"circles", "C=inf", SX_STATUS_CONVERGED},
  };
  sx_autoshared const SxSnapshot *snapshot = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    sx_autoshared const SxDataset *data = sx_test_shape(cases[i].shape, 1500, 0.1, &(SxRandom){2});
    sx_autoshared const SxProblem *problem = sx_test_problem(data, cases[i].assignments, NULL);
    sx_shared_take(&snapshot, sx_test_fit(problem, snapshot));
    g_assert_cmpint(snapshot->status, ==, cases[i].status);
    sx_assert_true_state(snapshot);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/separation/cover-counts", test_cover_counts);
  g_test_add_func("/separation/narrow-lanes", test_narrow_lanes);
  g_test_add_func("/separation/any-units", test_any_units);
  g_test_add_func("/separation/wide-gaussian", test_wide_gaussian);
  g_test_add_func("/separation/many-points", test_many_points);
  return g_test_run();
}
