#include "engine/model/expansion.h"
#include "tests/support/fixtures.h"

static void test_three_points(void) {
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({3, 3, 1}, {4, 3, 1}, {1, 1, 0});
  sx_autoshared const SxProblem *problem = sx_test_problem(data, "kernel=linear C=100", NULL);
  sx_autoshared const SxSnapshot *cold = sx_test_fit(problem, NULL);
  sx_autoshared const SxSnapshot *fit = sx_test_fit(problem, cold);
  g_assert_cmpint(fit->status, ==, SX_STATUS_CONVERGED);
  g_assert_cmpfloat_with_epsilon(sx_expansion_of(fit->predictor)->bias, -2, 1e-9);
  g_assert_cmpfloat_with_epsilon(sx_snapshot_array(fit, SX_ALPHAS)[0], 0.25, 1e-9);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/c-svm/three-points", test_three_points);
  return g_test_run();
}
