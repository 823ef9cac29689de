/* The machines beside the plain C-SVM, against LIBSVM, optimality conditions and textbook values.
 */
#include "engine/learners/learner.h"
#include "engine/model/expansion.h"
#include "tests/support/machines.h"
#include "tests/support/oracle.h"

#include <math.h>

/* Example 7.1 of Li Hang's Statistical Learning Methods. */
#define THREE_POINTS SX_TEST_DATASET({3, 3, 1}, {4, 3, 1}, {1, 1, 0})
#define XOR SX_TEST_DATASET({1, 1, 1}, {-1, -1, 1}, {1, -1, 0}, {-1, 1, 0})

static const char *const kernels[] = {"linear", "rbf gamma=0.7", "poly degree=2 gamma=0.3"};

G_GNUC_PRINTF(2, 3)
static const SxSnapshot *fit(const SxDataset *data, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *assignments = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  sx_autoshared const SxProblem *problem = sx_test_problem(data, assignments, NULL);
  return sx_test_fit(problem, NULL);
}

static double figure(const SxSnapshot *snapshot, const char *name) {
  g_assert_true(sx_numbers_has(&snapshot->scalars, name));
  return sx_numbers_get(&snapshot->scalars, name);
}

static void assert_scores(const SxSnapshot *one, const SxSnapshot *other, double tolerance) {
  for (gsize i = 0; i < one->problem->points->count; i++)
    g_assert_cmpfloat_with_epsilon(sx_snapshot_array(one, SX_SCORES)[i],
                                   sx_snapshot_array(other, SX_SCORES)[i], tolerance);
}

static void assert_like_libsvm(const SxSnapshot *snapshot, SxOracleOptions options) {
  const SxPoints *points = snapshot->problem->points;
  g_assert_cmpint(snapshot->status, ==, SX_STATUS_CONVERGED);
  options.tolerance = 1e-6;
  g_autoptr(SxOracle) oracle = sx_oracle_new(snapshot->problem, options);
  for (gsize i = 0; i < points->count; i++) {
    double place[] = {sx_points_feature(points, 0)[i], sx_points_feature(points, 1)[i]};
    g_assert_cmpfloat_with_epsilon(sx_snapshot_array(snapshot, SX_SCORES)[i],
                                   sx_oracle_score(oracle, place), 1e-3);
  }
}

/* The scores are the predictor's, and those of these weights on the oracle's kernel. */
static void assert_expansion(const SxSnapshot *snapshot, const double *weights) {
  const SxPoints *points = snapshot->problem->points;
  g_autofree double *products = sx_oracle_products(snapshot->problem, weights);
  g_autofree double *predicted = g_new0(double, points->count);
  sx_predictor_score(snapshot->predictor, points, predicted);
  double sum = 0;
  for (gsize i = 0; i < points->count; i++) {
    double score = sx_snapshot_array(snapshot, SX_SCORES)[i];
    g_assert_cmpfloat_with_epsilon(score, products[i] + sx_expansion_of(snapshot->predictor)->bias,
                                   1e-7);
    g_assert_cmpfloat_with_epsilon(score, predicted[i], 1e-7);
    sum += weights[i];
  }
  g_assert_cmpfloat_with_epsilon(sum, 0, 1e-8);
}

/* `shares` may be NULL. */
static void assert_kkt(const SxSnapshot *snapshot, double cost, const double *shares) {
  g_assert_cmpint(snapshot->status, ==, SX_STATUS_CONVERGED);
  double allowed = sx_oracle_param(snapshot->problem, "tol") + 1e-8;
  for (gsize i = 0; i < snapshot->problem->points->count; i++) {
    double alpha = sx_snapshot_array(snapshot, SX_ALPHAS)[i],
           bound = cost * (shares ? shares[i] : 1);
    double excess =
        sx_problem_sign(snapshot->problem, i) * sx_snapshot_array(snapshot, SX_SCORES)[i] -
        figure(snapshot, SX_MARGIN_LEVEL);
    gboolean is_bounded = sx_snapshot_array(snapshot, SX_SUPPORT)[i] == SX_SUPPORT_BOUNDED;
    g_assert_true(is_bounded ? fabs(alpha / bound - 1) < 1e-12 : alpha >= 0 && alpha < bound);
    g_assert_true(is_bounded || excess >= -allowed);
    g_assert_true(alpha == 0 || excess <= allowed);
  }
}

static const SxOverlay *find_overlay(const SxSnapshot *snapshot, SxShape shape, int label) {
  for (guint i = 0; i < snapshot->n_overlays; i++)
    if (snapshot->overlays[i].shape == shape && snapshot->overlays[i].label == label)
      return &snapshot->overlays[i];
  g_assert_not_reached();
}

static void assert_values(const SxOverlay *overlay, const double expected[4]) {
  g_assert_cmpuint(overlay->n_values, <=, 4);
  for (guint i = 0; i < MIN(overlay->n_values, 4); i++)
    g_assert_cmpfloat_with_epsilon(overlay->values[i], expected[i], 1e-6);
}

static void assert_refused(const SxDataset *data, const char *assignments, const char *pattern) {
  sx_autoshared const SxResult *result = sx_test_result(data, assignments);
  g_assert_cmpint(result->outcome, ==, SX_OUTCOME_FAILED);
  g_test_message("%s", result->failure);
  g_assert_true(g_pattern_match_simple(pattern, result->failure));
}

static void test_class_weights(void) {
  SxRandom random = {1};
  for (gsize trial = 0; trial < 6; trial++) {
    sx_autoshared const SxDataset *data = sx_test_shape("unbalanced", 80, 1.5, &random);
    double factor = pow(10, sx_random_uniform(&random, -1, 1));
    sx_autoshared const SxSnapshot *weighted =
        fit(data, "kernel=%s class-weight=%.17g tol=1e-7", kernels[trial % 3], factor);
    assert_like_libsvm(weighted, (SxOracleOptions){.weight = factor});
    g_assert_cmpfloat(figure(weighted, SX_DUALITY_GAP), <, 1e-6);

    double n_positive = sx_problem_count(weighted->problem, 1), n_negative = 80 - n_positive;
    sx_autoshared const SxSnapshot *balanced =
        fit(data, "kernel=%s class-weight=balanced tol=1e-7", kernels[trial % 3]);
    sx_autoshared const SxSnapshot *by_hand =
        fit(data, "kernel=%s C=%.17g class-weight=%.17g tol=1e-7", kernels[trial % 3],
            40 / n_negative, n_negative / n_positive);
    sx_assert_same_fit(balanced, by_hand, 1e-5);
  }
  sx_autoshared const SxDataset *three = SX_TEST_DATASET({0, 0, 0}, {1, 0, 1}, {0, 1, 2});
  assert_refused(three, "class-weight=3", "*two classes*3");
}

static void test_hard_margin(void) {
  sx_autoshared const SxDataset *data = THREE_POINTS;
  sx_autoshared const SxSnapshot *snapshot = fit(data, "learner=hard-svm kernel=linear");
  sx_assert_line(snapshot, 0.5, 0.5, -2);
  g_assert_cmpfloat_with_epsilon(figure(snapshot, SX_MARGIN_WIDTH), 2 * G_SQRT2, 1e-9);
  assert_values(find_overlay(snapshot, SX_SHAPE_SEGMENT, SX_NO_CLASS), (double[4]){1, 1, 3, 3});
  assert_values(find_overlay(snapshot, SX_SHAPE_POLYGON, 1), (double[4]){3, 3, 4, 3});

  sx_autoshared const SxDataset *crossed = XOR;
  sx_autoshared const SxSnapshot *line = fit(crossed, "learner=hard-svm kernel=linear");
  g_assert_cmpint(line->status, ==, SX_STATUS_NOT_SEPARABLE);
  g_assert_true(line->notices & SX_NOTICE_NO_SEPARATOR);
  assert_values(find_overlay(line, SX_SHAPE_PLACE, SX_NO_CLASS), (double[4]){0, 0});
  sx_autoshared const SxSnapshot *curve =
      fit(crossed, "learner=hard-svm kernel=poly degree=2 gamma=1 tol=1e-9");
  g_assert_cmpuint(curve->n_overlays, ==, 0);
  for (gsize i = 0; i < 4; i++)
    g_assert_cmpfloat_with_epsilon(sx_snapshot_array(curve, SX_ALPHAS)[i], 0.125, 1e-8);
}

static void test_nu(void) {
  SxRandom random = {2};
  for (gsize trial = 0; trial < 12; trial++) {
    sx_autoshared const SxDataset *data = sx_test_shape("moons", 40 + 30 * trial, 0.2, &random);
    double nu = sx_random_uniform(&random, 0.45, 0.8), count = data->n_rows;
    sx_autoshared const SxSnapshot *snapshot =
        fit(data, "learner=nu-svm kernel=%s nu=%.17g tol=1e-6 solver=%s", kernels[trial % 3], nu,
            trial % 2 ? "smo" : "auto");
    assert_like_libsvm(snapshot, (SxOracleOptions){.nu = nu});
    g_autofree double *coefficients = sx_test_coefficients(snapshot);
    assert_expansion(snapshot, coefficients);
    double cost = 1 / (count * figure(snapshot, SX_RHO)), n_bounded = 0, n_support = 0;
    g_assert_cmpfloat_with_epsilon(figure(snapshot, SX_EQUIVALENT_COST), cost, 1e-12 * cost);
    assert_kkt(snapshot, cost, NULL);
    for (gsize i = 0; i < data->n_rows; i++) {
      n_support += coefficients[i] != 0;
      n_bounded += sx_snapshot_array(snapshot, SX_SUPPORT)[i] == SX_SUPPORT_BOUNDED;
    }
    g_assert_true(n_bounded <= nu * count && nu * count <= n_support);
    sx_autoshared const SxSnapshot *twin =
        fit(data, "kernel=%s C=%.17g tol=1e-6", kernels[trial % 3], cost);
    assert_scores(snapshot, twin, 1e-3);
  }
}

static void test_nu_limits(void) {
  sx_autoshared const SxDataset *lopsided =
      SX_TEST_DATASET({0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}, {3, 3, 0});
  assert_refused(lopsided, "learner=nu-svm nu=0.5", "*at most 0.4 *“A” and “B” have 1 and 4*");
  sx_autoshared const SxSnapshot *below = fit(lopsided, "learner=nu-svm kernel=linear nu=0.39");
  sx_autoshared const SxSnapshot *limit = fit(lopsided, "learner=nu-svm kernel=linear nu=0.4");
  sx_assert_line(below, -0.5, -0.5, 2);
  /* With no free support vector, any ρ in a range is optimal. */
  assert_kkt(limit, figure(limit, SX_EQUIVALENT_COST), NULL);
  g_assert_cmpfloat(sx_snapshot_array(limit, SX_SCORES)[4], <, 0);
  sx_autoshared const SxDataset *three = SX_TEST_DATASET(
      {0, 0, 0}, {0, 1, 0}, {5, 0, 1}, {5, 1, 1}, {5, 2, 1}, {5, 3, 1}, {5, 4, 1}, {9, 9, 2});
  assert_refused(three, "learner=nu-svm", "*at most 0.3333 *“C” and “B”*");

  sx_autoshared const SxDataset *twins =
      SX_TEST_DATASET({0, 0, 1}, {2, 0, 1}, {0, 0, 0}, {-2, 0, 0});
  for (int quarters = 1; quarters <= 4; quarters++) {
    sx_autoshared const SxSnapshot *snapshot =
        fit(twins, "learner=nu-svm kernel=linear nu=%g", quarters / 4.0);
    if (quarters > 2) {
      sx_assert_line(snapshot, 0.5, 0, 0);
      continue;
    }
    g_assert_cmpint(snapshot->status, ==, SX_STATUS_NOT_CONVERGED);
    g_assert_true(snapshot->notices & SX_NOTICE_NU_TOO_SMALL && snapshot->notices & SX_NOTICE_FLAT);
    g_assert_cmpfloat(sx_snapshot_array(snapshot, SX_SCORES)[1], ==, 0);
  }
  sx_autoshared const SxDataset *tiny = SX_TEST_DATASET({1e-9, 0, 1}, {-1e-9, 0, 0});
  sx_autoshared const SxSnapshot *small = fit(tiny, "learner=nu-svm kernel=linear");
  g_assert_cmpfloat_with_epsilon(figure(small, SX_MARGIN_WIDTH), 2e-9, 1e-15);
}

static void test_fuzzy(void) {
  sx_autoshared const SxDataset *line = SX_TEST_DATASET({0, 0, 0}, {1, 0, 0}, {5, 0, 0}, {9, 9, 1});
  static const char *const spaces[] = {"kernel=rbf",
                                       "kernel=poly degree=1 gamma=3 distances=feature"};
  for (gsize space = 0; space < 2; space++) {
    sx_autoshared const SxSnapshot *snapshot =
        fit(line, "learner=fuzzy-svm delta=1 %s", spaces[space]);
    const double expected[] = {4.0 / 6, 5.0 / 6, 0.5, 1};
    for (gsize i = 0; i < 4; i++)
      g_assert_cmpfloat_with_epsilon(sx_snapshot_array(snapshot, snapshot->opacities->array)[i],
                                     expected[i], 1e-9);
    if (space == 0)
      assert_values(find_overlay(snapshot, SX_SHAPE_CIRCLE, 0), (double[4]){2, 0, 3});
  }
  SxRandom random = {3};
  for (gsize trial = 0; trial < 6; trial++) {
    sx_autoshared const SxDataset *data = sx_test_shape("moons", 40 + 60 * trial, 0.3, &random);
    const char *kernel = kernels[trial % 3];
    sx_autoshared const SxSnapshot *snapshot =
        fit(data, "learner=fuzzy-svm kernel=%s C=3 distances=%s", kernel,
            trial % 2 ? "feature" : "input");
    g_autofree double *coefficients = sx_test_coefficients(snapshot);
    assert_expansion(snapshot, coefficients);
    assert_kkt(snapshot, 3, sx_snapshot_array(snapshot, SX_MEMBERSHIPS));
    sx_autoshared const SxSnapshot *crisp =
        fit(data, "learner=fuzzy-svm kernel=%s delta=1e12 tol=1e-7", kernel);
    assert_like_libsvm(crisp, (SxOracleOptions){0});
  }
}

static void assert_centres_optimal(const SxSnapshot *snapshot) {
  const SxProblem *problem = snapshot->problem;
  g_autofree double *weights = sx_test_coefficients(snapshot);
  double difference = 0;
  for (gsize i = 0; i < problem->points->count; i++) {
    double share = sx_problem_sign(problem, i) / sx_problem_count(problem, problem->labels[i]);
    weights[i] += figure(snapshot, SX_BETA) * share;
    difference += share * sx_snapshot_array(snapshot, SX_SCORES)[i];
  }
  g_assert_cmpfloat_with_epsilon(difference, 1, 1e-8);
  assert_expansion(snapshot, weights);
  assert_kkt(snapshot, sx_oracle_param(problem, "C"), NULL);
}

static void test_centres(void) {
  sx_autoshared const SxDataset *data = THREE_POINTS;
  sx_autoshared const SxSnapshot *loose =
      fit(data, "learner=centre-svm kernel=linear C=10 epsilon=0.1");
  sx_assert_line(loose, 10.0 / 41, 8.0 / 41, -36.0 / 41);
  assert_values(find_overlay(loose, SX_SHAPE_PLACE, 1), (double[4]){3.5, 3});
  sx_autoshared const SxSnapshot *tight =
      fit(data, "learner=centre-svm kernel=linear C=10 epsilon=0.44 tol=1e-6");
  sx_assert_line(tight, 0.24, 0.2, -0.88);
  sx_autoshared const SxDataset *crossed = XOR;
  assert_refused(crossed, "learner=centre-svm kernel=linear", "*centres coincide*");
  assert_refused(data, "learner=centre-svm C=inf", "*finite C");

  SxRandom random = {4};
  for (gsize trial = 0; trial < 24; trial++) {
    sx_autoshared const SxDataset *points =
        sx_test_shape(trial % 4 ? "moons" : "xor", 10 + 12 * trial, 0.3, &random);
    double cost = pow(10, sx_random_uniform(&random, -2, 2)),
           epsilon = sx_random_uniform(&random, 0.05, 0.5);
    sx_autoshared const SxSnapshot *snapshot =
        fit(points, "learner=centre-svm kernel=%s C=%g epsilon=%g solver=%s", kernels[trial % 3],
            cost, epsilon, trial < 10 ? "smo" : "auto");
    assert_centres_optimal(snapshot);
  }
}

static void assert_least_squares_optimal(const SxSnapshot *snapshot) {
  g_autofree double *weights = sx_test_coefficients(snapshot);
  const double *taken = sx_snapshot_array(snapshot, SX_TAKEN_IN);
  assert_expansion(snapshot, weights);
  for (gsize i = 0; i < snapshot->problem->points->count; i++) {
    double residual =
        sx_problem_sign(snapshot->problem, i) - sx_snapshot_array(snapshot, SX_SCORES)[i];
    g_assert_cmpfloat_with_epsilon(weights[i] / sx_oracle_param(snapshot->problem, "C"),
                                   !taken || taken[i] ? residual : 0, 1e-6);
  }
}

static void test_least_squares(void) {
  sx_autoshared const SxDataset *data = THREE_POINTS;
  sx_autoshared const SxSnapshot *snapshot = fit(data, "learner=ls-svm kernel=linear");
  sx_assert_line(snapshot, 10.0 / 29, 12.0 / 29, -45.0 / 29);
  g_assert_cmpfloat_with_epsilon(figure(snapshot, SX_PRIMAL_OBJECTIVE),
                                 figure(snapshot, SX_DUAL_OBJECTIVE), 1e-9);
  assert_refused(data, "learner=ls-svm C=inf", "*finite C");
  SxRandom random = {5};
  for (gsize trial = 0; trial < 16; trial++) {
    sx_autoshared const SxDataset *points = sx_test_shape("moons", 4 + 16 * trial, 0.3, &random);
    sx_autoshared const SxSnapshot *other =
        fit(points, "learner=ls-svm kernel=%s C=%g", trial % 4 < 3 ? kernels[trial % 4] : "sigmoid",
            pow(10, sx_random_uniform(&random, -2, 3)));
    g_assert_cmpint(other->status, ==, SX_STATUS_CONVERGED);
    assert_least_squares_optimal(other);
  }
}

static void test_least_squares_steps(void) {
  sx_autoshared const SxDataset *data =
      SX_TEST_DATASET({3, 3, 1}, {4, 3, 1}, {5, 1, 1}, {1, 1, 0}, {0, 2, 0});
  sx_autoshared const SxProblem *problem = sx_test_problem(data, "learner=ls-svm", NULL);
  const SxStepperType *learner = sx_params_get_choice(&problem->params, &sx_learner_param);
  g_autoptr(SxStepper) stepper = learner->create(problem, NULL, NULL);
  static const gsize joining[] = {3, 1, 2, 4};
  for (gsize i = 0; i < G_N_ELEMENTS(joining); i++) {
    SxEvent event = {0};
    sx_stepper_step(stepper, sx_budget_steps(1), &event);
    g_assert_cmpuint(event.points[0], ==, problem->ids[joining[i]]);
    sx_autoshared const SxSnapshot *snapshot = sx_stepper_snapshot(stepper);
    assert_least_squares_optimal(snapshot);
  }
  g_assert_cmpint(stepper->status, ==, SX_STATUS_CONVERGED);
}

/* A fit ends in the same state however it is paused and cloned, and a warm one near that. */
static void test_history(gconstpointer assignments) {
  SxRandom random = {6};
  sx_autoshared const SxDataset *data = sx_test_shape("moons", 70, 0.3, &random);
  sx_autoshared const SxDataset *earlier = sx_test_shape("moons", 60, 0.3, &random);
  sx_autoshared const SxSnapshot *cold = fit(data, "%s tol=1e-7", (const char *)assignments);
  const SxStepperType *learner = sx_params_get_choice(&cold->problem->params, &sx_learner_param);
  g_autoptr(SxStepper) stepper = learner->create(cold->problem, NULL, NULL);
  for (guint64 cloned_at = 0; stepper->status == SX_STATUS_RUNNING;) {
    sx_stepper_step(stepper, (SxBudget){17, 0}, NULL);
    if (stepper->steps == cloned_at)
      continue;
    cloned_at = stepper->steps;
    SxStepper *copy = sx_stepper_clone(stepper);
    sx_stepper_free(stepper);
    stepper = copy;
  }
  sx_autoshared const SxSnapshot *ragged = sx_stepper_snapshot(stepper);
  g_assert_cmpuint(ragged->steps, ==, cold->steps);
  assert_scores(ragged, cold, DBL_MIN);

  sx_autoshared const SxSnapshot *before = fit(earlier, "%s", (const char *)assignments);
  sx_autoshared const SxSnapshot *plain = fit(data, "C=30");
  const SxSnapshot *starts[] = {before, plain, cold};
  for (gsize i = 0; i < G_N_ELEMENTS(starts); i++) {
    sx_autoshared const SxSnapshot *warm = sx_test_fit(cold->problem, starts[i]);
    assert_scores(warm, cold, 1e-4);
  }
  sx_autoshared const SxSnapshot *back = sx_test_fit(plain->problem, cold);
  assert_scores(back, plain, 1e-2);

  sx_autoshared const SxDataset *blobs = sx_test_shape("three-blobs", 60, 0.2, &random);
  sx_autoshared const SxResult *result = sx_test_result(blobs, assignments);
  g_assert_cmpint(result->snapshot->status, ==, SX_STATUS_CONVERGED);
  g_assert_cmpuint(result->train_correct, ==, 60);
}

/* Means that take long are found during the steps. */
static void test_slow_means(void) {
  sx_autoshared const SxDataset *data = sx_test_clouds(4000, 3, 8, &(SxRandom){7});
  sx_autoshared const SxProblem *problem =
      sx_test_problem(data, "learner=centre-svm gamma=0.02", NULL);
  const SxStepperType *learner = sx_params_get_choice(&problem->params, &sx_learner_param);
  g_autoptr(SxStepper) stepper = learner->create(problem, NULL, NULL);
  sx_stepper_step(stepper, (SxBudget){SX_ALL_STEPS, 0}, NULL);
  sx_autoshared const SxSnapshot *waiting = sx_stepper_snapshot(stepper);
  g_assert_true(waiting->notices & SX_NOTICE_FLAT);
  g_autoptr(SxStepper) copy = sx_stepper_clone(stepper);
  sx_stepper_step(copy, SX_UNLIMITED, NULL);
  sx_autoshared const SxSnapshot *done = sx_stepper_snapshot(copy);
  assert_kkt(done, 1, NULL);
}

int main(int argc, char **argv) {
  static const char *const machines[] = {
      "class-weight=balanced", "learner=hard-svm gamma=20",
      "learner=nu-svm",        "learner=fuzzy-svm distances=feature",
      "learner=centre-svm",    "learner=ls-svm"};
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/formulation/class-weights", test_class_weights);
  g_test_add_func("/formulation/hard-margin", test_hard_margin);
  g_test_add_func("/formulation/nu", test_nu);
  g_test_add_func("/formulation/nu-limits", test_nu_limits);
  g_test_add_func("/formulation/fuzzy", test_fuzzy);
  g_test_add_func("/formulation/centres", test_centres);
  g_test_add_func("/formulation/slow-means", test_slow_means);
  g_test_add_func("/formulation/least-squares", test_least_squares);
  g_test_add_func("/formulation/least-squares-steps", test_least_squares_steps);
  for (gsize i = 0; i < G_N_ELEMENTS(machines); i++) {
    g_autofree char *path = g_strconcat("/formulation/history/", machines[i], NULL);
    g_test_add_data_func(g_strdelimit(path, " ", '/'), machines[i], test_history);
  }
  return g_test_run();
}
