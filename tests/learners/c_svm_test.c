/* Small problems whose answers are known by hand, with each solver. */
#include "engine/base/error.h"
#include "engine/learners/learner.h"
#include "engine/model/expansion.h"
#include "engine/solvers/solver.h"
#include "tests/support/machines.h"

#include <math.h>

#define THREE_POINTS SX_TEST_DATASET({3, 3, 1}, {4, 3, 1}, {1, 1, 0})
#define SIGNED_XOR SX_TEST_DATASET({1, 1, 1}, {-1, -1, 1}, {1, -1, 0}, {-1, 1, 0})
#define UNIT_XOR SX_TEST_DATASET({0, 0, 1}, {1, 1, 1}, {0, 1, 0}, {1, 0, 0})

#define assert_near(value, expected) g_assert_cmpfloat_with_epsilon(value, expected, 1e-6)

/* Takes over `data`. */
static const SxSnapshot *fit(const SxDataset *data, const char *solver, const char *assignments) {
  g_autofree char *all = g_strdup_printf("solver=%s tol=1e-9 %s", solver, assignments);
  sx_autoshared const SxProblem *problem = sx_test_problem(data, all, NULL);
  sx_shared_unref(data);
  return sx_test_fit(problem, NULL);
}

static void assert_line(const SxSnapshot *snapshot, double w1, double w2, double bias) {
  sx_assert_optimal(snapshot);
  const SxExpansion *expansion = sx_expansion_of(snapshot->predictor);
  double w[2];
  g_assert_true(sx_expansion_get_normal(expansion, w));
  g_assert_cmpuint(expansion->centres->count, ==, 1);
  assert_near(w[0], w1);
  assert_near(w[1], w2);
  assert_near(expansion->bias, bias);
  assert_near(sx_numbers_get(&snapshot->scalars, SX_MARGIN_WIDTH), 2 / hypot(w1, w2));
  assert_near(sx_numbers_get(&snapshot->scalars, SX_MARGIN_LEVEL), 1);
  assert_near(sx_numbers_get(&snapshot->scalars, SX_DUALITY_GAP), 0);
}

static void assert_alphas(const SxSnapshot *snapshot, const double *expected) {
  const double *alphas = sx_snapshot_array(snapshot, SX_ALPHAS);
  for (gsize i = 0; i < snapshot->problem->points->count; i++)
    g_assert_cmpfloat(fabs(alphas[i] - expected[i]), <=, 1e-6 * expected[i]);
}

static void assert_flat(const SxSnapshot *snapshot) {
  g_assert_true(snapshot->notices & SX_NOTICE_FLAT);
  g_assert_false(sx_numbers_has(&snapshot->scalars, SX_MARGIN_WIDTH));
  const SxExpansion *expansion = sx_expansion_of(snapshot->predictor);
  sx_autoshared const SxPoints *far = sx_points_new(1, 2);
  far->values[0] = far->values[far->stride] = 1e9;
  double score = NAN;
  sx_predictor_score(snapshot->predictor, far, &score);
  g_assert_cmpfloat(score, ==, expansion->bias);
  sx_assert_true_state(snapshot);
}

static void test_textbook(gconstpointer solver) {
  sx_autoshared const SxSnapshot *hard = fit(THREE_POINTS, solver, "kernel=linear C=1e6");
  assert_line(hard, 0.5, 0.5, -2);
  assert_alphas(hard, (const double[]){0.25, 0, 0.25});
  sx_autoshared const SxSnapshot *soft = fit(THREE_POINTS, solver, "kernel=linear C=0.1");
  assert_line(soft, 0.2, 0.2, -0.3);
  sx_autoshared const SxSnapshot *product = fit(SIGNED_XOR, solver, "kernel=poly degree=2 C=1e6");
  sx_assert_optimal(product);
  assert_alphas(product, (const double[]){0.125, 0.125, 0.125, 0.125});
}

static void test_no_free_points(gconstpointer solver) {
  sx_autoshared const SxSnapshot *snapshot =
      fit(SX_TEST_DATASET({0, 0, 0}, {1, 0, 1}), solver, "kernel=linear C=0.1");
  assert_line(snapshot, 0.1, 0, -0.05);
  assert_near(sx_numbers_get(&snapshot->scalars, SX_DUAL_OBJECTIVE), 0.195);
}

static void test_contradictory_twins(gconstpointer solver) {
  sx_autoshared const SxSnapshot *snapshot = fit(
      SX_TEST_DATASET({0, 0, 1}, {2, 0, 1}, {0, 0, 0}, {-2, 0, 0}), solver, "kernel=linear C=1");
  assert_line(snapshot, 0.5, 0, 0);
  assert_alphas(snapshot, (const double[]){1, 0.125, 1, 0.125});
  sx_autoshared const SxSnapshot *only = fit(SX_TEST_DATASET({1, 2, 1}, {1, 2, 0}), solver, "C=5");
  assert_flat(only);
  assert_alphas(only, (const double[]){5, 5});
}

static void test_symmetric_points(gconstpointer solver) {
  sx_autoshared const SxSnapshot *snapshot =
      fit(SX_TEST_DATASET({-1, 1, 0}, {-1, -1, 0}, {1, 1, 1}, {1, -1, 1}), solver,
          "kernel=linear C=10");
  assert_line(snapshot, 1, 0, 0);
}

static void test_margins(gconstpointer solver) {
  sx_autoshared const SxSnapshot *slanted =
      fit(SX_TEST_DATASET({0, 0, 0}, {2, 2, 1}), solver, "kernel=linear C=100");
  assert_line(slanted, 0.5, 0.5, -1);
  sx_autoshared const SxSnapshot *upright = fit(
      SX_TEST_DATASET({0, 0, 0}, {0, 2, 0}, {2, 0, 1}, {2, 2, 1}), solver, "kernel=linear C=100");
  assert_line(upright, 1, 0, -1);
}

static void test_far_error_is_support(gconstpointer solver) {
  sx_autoshared const SxSnapshot *snapshot =
      fit(SX_TEST_DATASET({0, 0, 0}, {0, 1, 0}, {4, 0, 1}, {4, 1, 1}, {-3, 0.5, 1}), solver,
          "kernel=linear C=1");
  assert_line(snapshot, 0.5, 0, -1);
  assert_near(sx_snapshot_array(snapshot, SX_SCORES)[4], -2.5);
  g_assert_cmpfloat(sx_snapshot_array(snapshot, SX_SUPPORT)[4], ==, SX_SUPPORT_BOUNDED);
}

/* The optimum calls everything negative, and the solver only ever comes close to it. */
static void test_flat_optimum(gconstpointer solver) {
  sx_autoshared const SxDataset *data = sx_test_shape("unbalanced", 200, 4, &(SxRandom){1});
  g_autofree char *assignments = g_strconcat("kernel=linear solver=", solver, NULL);
  sx_autoshared const SxProblem *problem = sx_test_problem(data, assignments, NULL);
  sx_autoshared const SxSnapshot *snapshot = sx_test_fit(problem, NULL);
  assert_flat(snapshot);
  g_assert_cmpfloat_with_epsilon(sx_expansion_of(snapshot->predictor)->bias, -1, 1e-2);
}

static void test_tiny_cost_is_not_flat(gconstpointer solver) {
  sx_autoshared const SxSnapshot *snapshot =
      fit(SX_TEST_DATASET({0, 0, 0}, {1, 0, 1}), solver, "kernel=linear C=1e-12");
  g_assert_cmpint(snapshot->notices, ==, 0);
  g_assert_cmpfloat(sx_snapshot_array(snapshot, SX_SCORES)[0], <, 0);
  g_assert_cmpfloat(sx_snapshot_array(snapshot, SX_SCORES)[1], >, 0);
}

static void test_unscaled_polynomial(gconstpointer solver) {
  sx_autoshared const SxSnapshot *snapshot =
      fit(SX_TEST_DATASET({1, 50000, 1}, {3, 50001, 1}, {2, 50000, 0}, {4, 50001, 0}), solver,
          "kernel=poly gamma=0.5 coef0=0 max-steps=100000");
  sx_assert_true_state(snapshot);
  g_assert_true(snapshot->notices & SX_NOTICE_NEEDS_SCALING);
  /* Either it says that it failed, or it has the four points on their margins. */
  for (gsize i = 0; snapshot->status == SX_STATUS_CONVERGED && i < 4; i++)
    g_assert_cmpfloat(
        sx_problem_sign(snapshot->problem, i) * sx_snapshot_array(snapshot, SX_SCORES)[i], >, 0.9);
}

static void test_huge_kernel_values(gconstpointer solver) {
  sx_autoshared const SxSnapshot *snapshot =
      fit(SX_TEST_DATASET({1000, 2000, 1}, {2000, 1000, 1}, {3000, 4000, 0}, {4000, 3000, 0}),
          solver, "kernel=poly degree=8 coef0=0");
  sx_assert_optimal(snapshot);
}

static void test_step_limit(gconstpointer solver) {
  sx_autoshared const SxSnapshot *snapshot =
      fit(sx_test_shape("moons", 700, 0.25, &(SxRandom){2}), solver, "max-steps=7");
  g_assert_cmpint(snapshot->status, ==, SX_STATUS_NOT_CONVERGED);
  g_assert_cmpint(snapshot->notices, ==, SX_NOTICE_STEP_LIMIT);
  g_assert_cmpuint(snapshot->steps, ==, 7);
  sx_assert_true_state(snapshot);
}

static void test_sigmoid(gconstpointer solver) {
  sx_autoshared const SxSnapshot *snapshot =
      fit(sx_test_shape("moons", 300, 0.25, &(SxRandom){3}), solver, "kernel=sigmoid C=10");
  sx_assert_optimal(snapshot);
  g_assert_cmpint(snapshot->notices, ==, SX_NOTICE_LOCAL_OPTIMUM);
}

static void test_hard_margin(gconstpointer solver) {
  sx_autoshared const SxSnapshot *line = fit(THREE_POINTS, solver, "kernel=linear C=inf");
  assert_line(line, 0.5, 0.5, -2);
  sx_autoshared const SxSnapshot *product = fit(SIGNED_XOR, solver, "kernel=poly degree=2 C=inf");
  assert_alphas(product, (const double[]){0.125, 0.125, 0.125, 0.125});
  sx_autoshared const SxSnapshot *crossed = fit(SIGNED_XOR, solver, "kernel=linear C=inf");
  g_assert_cmpint(crossed->status, ==, SX_STATUS_NOT_SEPARABLE);
  assert_flat(crossed);
  sx_autoshared const SxSnapshot *twins =
      fit(SX_TEST_DATASET({0, 0, 1}, {1, 0, 0}, {0, 0, 0}), solver, "C=inf");
  g_assert_cmpint(twins->status, ==, SX_STATUS_NOT_SEPARABLE);
}

static void test_huge_cost(void) {
  sx_autoshared const SxSnapshot *snapshot = fit(UNIT_XOR, "auto", "kernel=linear C=1e10");
  sx_assert_optimal(snapshot);
  assert_flat(snapshot);
  assert_alphas(snapshot, (const double[]){1e10, 1e10, 1e10, 1e10});
  g_assert_true(snapshot->notices & SX_NOTICE_ROUNDING);
  g_assert_cmpuint(snapshot->steps, <, 100);
}

static void test_overflow(void) {
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({1e30, 0, 1}, {0, 1e30, 0});
  sx_autoshared const SxProblem *problem = sx_test_problem(data, "kernel=poly degree=8", NULL);
  const SxStepperType *learner = sx_params_get_choice(&problem->params, &sx_learner_param);
  g_autoptr(GError) error = NULL;
  g_assert_null(learner->create(problem, NULL, &error));
  g_assert_error(error, SX_ERROR, SX_ERROR_NUMERIC);
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    GTestDataFunc test;
  } tests[] = {
      {"textbook", test_textbook},
      {"hard-margin", test_hard_margin},
      {"no-free-points", test_no_free_points},
      {"contradictory-twins", test_contradictory_twins},
      {"symmetric-points", test_symmetric_points},
      {"margins", test_margins},
      {"far-error-is-support", test_far_error_is_support},
      {"flat-optimum", test_flat_optimum},
      {"tiny-cost-is-not-flat", test_tiny_cost_is_not_flat},
      {"unscaled-polynomial", test_unscaled_polynomial},
      {"huge-kernel-values", test_huge_kernel_values},
      {"step-limit", test_step_limit},
      {"sigmoid", test_sigmoid},
  };
  g_test_init(&argc, &argv, NULL);
  for (const SxDescriptor *const *solver = sx_solver_param.choices; *solver; solver++) {
    if (((const SxSolverType *)*solver)->departure)
      continue;
    for (gsize i = 0; i < G_N_ELEMENTS(tests); i++) {
      g_autofree char *path = g_strdup_printf("/c-svm/%s/%s", (*solver)->id, tests[i].name);
      g_test_add_data_func(path, (*solver)->id, tests[i].test);
    }
  }
  g_test_add_func("/c-svm/huge-cost", test_huge_cost);
  g_test_add_func("/c-svm/overflow", test_overflow);
  return g_test_run();
}
