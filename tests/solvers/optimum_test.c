/* The solvers against LIBSVM and the optimality conditions. Run once for each instruction set. */
#include "engine/model/expansion.h"
#include "engine/solvers/solver.h"
#include "tests/support/machines.h"
#include "tests/support/oracle.h"

#include <math.h>

static void assert_matches_libsvm(const SxSnapshot *snapshot) {
  const SxProblem *problem = snapshot->problem;
  g_autoptr(SxOracle) oracle = sx_oracle_new(problem, (SxOracleOptions){0});
  const double *coefficients = sx_oracle_coefficients(oracle);
  g_autofree double *products = sx_oracle_products(problem, coefficients);
  double objective = sx_oracle_certify(problem, coefficients, products, 0).objective;
  g_assert_cmpfloat_with_epsilon(sx_numbers_get(&snapshot->scalars, SX_DUAL_OBJECTIVE), objective,
                                 1e-6 * objective);
  /* LIBSVM keeps kernel values in single precision. */
  const double *scores = sx_snapshot_array(snapshot, SX_SCORES);
  for (gsize i = 0; i < problem->points->count; i++)
    g_assert_cmpfloat_with_epsilon(scores[i], products[i] + sx_oracle_bias(oracle), 3e-3);
}

static void test_random_problems(gconstpointer solver) {
  static const char *const shapes[] = {"overlap", "moons", "circles", "unbalanced", "checkerboard"};
  static const char *const kernels[] = {"linear", "poly degree=2 gamma=0.3", "rbf gamma=0.4",
                                        "rbf gamma=9"};
  static const char *const costs[] = {"0.03", "1", "7"};
  SxRandom random = {1};
  for (gsize trial = 0; trial < 60; trial++) {
    gsize count = 4 + sx_random_below(&random, 100);
    sx_autoshared const SxDataset *data =
        trial % 7 == 0 ? sx_test_clouds(count, 1 + sx_random_below(&random, 12), 2, &random)
                       : sx_test_shape(shapes[trial % 5], count, 0.6, &random);
    g_autofree char *assignments =
        g_strdup_printf("solver=%s tol=1e-6 kernel=%s C=%s", (const char *)solver,
                        kernels[trial % 4], costs[trial % 3]);
    sx_autoshared const SxProblem *problem = sx_test_problem(data, assignments, NULL);
    sx_autoshared const SxSnapshot *snapshot = sx_test_fit(problem, NULL);
    sx_assert_optimal(snapshot);
    assert_matches_libsvm(snapshot);
  }
}

static double find_true_gap(const SxSnapshot *snapshot) {
  g_autofree double *coefficients = sx_test_coefficients(snapshot);
  g_autofree double *products = sx_oracle_products(snapshot->problem, coefficients);
  return sx_oracle_certify(snapshot->problem, coefficients, products,
                           sx_expansion_of(snapshot->predictor)->bias)
      .gap;
}

static void test_gap_on_the_way(void) {
  sx_autoshared const SxDataset *data = sx_test_shape("moons", 80, 0.25, &(SxRandom){2});
  for (guint steps = 1; steps < 300; steps += 1 + steps / 2) {
    g_autofree char *assignments = g_strdup_printf("solver=smo C=30 max-steps=%u", steps);
    sx_autoshared const SxProblem *problem = sx_test_problem(data, assignments, NULL);
    sx_autoshared const SxSnapshot *snapshot = sx_test_fit(problem, NULL);
    double gap = find_true_gap(snapshot);
    g_assert_cmpfloat_with_epsilon(sx_numbers_get(&snapshot->scalars, SX_DUALITY_GAP), gap,
                                   0.02 * gap + 1e-7);
  }
}

/* Large enough for coarse starts, working sets and series, and too hard for pair updates alone. */
static void test_hard_problems(void) {
  static const struct {
    const char *shape, *assignments;
    double noise, gap;
  } cases[] = {
      {"moons", "C=1", 0.25, 1e-6},
      {"moons", "C=1e5", 0.25, 1e-6},
      {"moons", "C=1e10", 0.25, 1e-4},
      {"overlap", "kernel=linear C=1e6", 1, 1e-6},
      {"moons", "kernel=poly degree=5 C=100", 0.25, 1e-6},
      {"checkerboard", "gamma=4 C=1e4", 0.05, 1e-6},
      {"moons", "gamma=300", 0.25, 1e-4},
      {"unbalanced", "gamma=1e-4 C=1000", 1, 1e-6},
      {NULL, "gamma=0.1", 0, 1e-4},
      {NULL, "kernel=linear C=1000", 0, 1e-6},
  };
  SxRandom random = {3};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    sx_autoshared const SxDataset *data =
        cases[i].shape ? sx_test_shape(cases[i].shape, 800, cases[i].noise, &random)
                       : sx_test_clouds(700, 8, 2, &random);
    sx_autoshared const SxProblem *problem = sx_test_problem(data, cases[i].assignments, NULL);
    sx_autoshared const SxSnapshot *snapshot = sx_test_fit(problem, NULL);
    sx_assert_optimal(snapshot);
    g_assert_cmpuint(snapshot->steps, <, 20000);
    g_assert_cmpfloat(sx_numbers_get(&snapshot->scalars, SX_DUALITY_GAP), <=, cases[i].gap);
    g_assert_cmpfloat(find_true_gap(snapshot), <=, cases[i].gap);
  }
}

/* Points on a small grid coincide, line up and tie in every way. */
static void test_degenerate_problems(void) {
  static const char *const settings[] = {"kernel=linear C=0.1", "kernel=linear C=1e7",
                                         "kernel=poly C=1000", "gamma=0.01 C=1e8", "gamma=50 C=1"};
  SxRandom random = {4};
  for (gsize trial = 0; trial < 200; trial++) {
    gsize count = trial % 41 == 0 ? 640 : 2 + sx_random_below(&random, 40);
    g_autofree SxTestPoint *points = g_new(SxTestPoint, count);
    for (gsize i = 0; i < count; i++)
      points[i] =
          (SxTestPoint){sx_random_below(&random, 4), sx_random_below(&random, 1 + trial % 3),
                        i < 2 ? i : sx_random_below(&random, 2)};
    sx_autoshared const SxDataset *data = sx_test_dataset(points, count);
    sx_autoshared const SxProblem *problem = sx_test_problem(data, settings[trial % 5], NULL);
    sx_autoshared const SxSnapshot *snapshot = sx_test_fit(problem, NULL);
    sx_assert_optimal(snapshot);
    g_assert_cmpuint(snapshot->steps, <, 100 * count);
  }
}

/* Solves the dual with p_i = `linear`, C_i = bounds[label] and the given sum in each group. */
static SxSolver *solve(const SxSolverType *type, const SxProblem *problem, guint n_groups,
                       double linear, const double *bounds, const double *sums) {
  SxKernel kernel = sx_kernel_from_params(&problem->params);
  sx_autoshared const SxGram *gram = sx_gram_new(&kernel, problem->points, NULL);
  sx_autoshared SxDual *dual = sx_dual_new(gram, n_groups, NULL);
  sx_solver_configure(dual, &problem->params);
  for (gsize i = 0; i < dual->count; i++)
    sx_dual_set_point(dual, i, sx_problem_sign(problem, i), linear, bounds[problem->labels[i]]);
  memcpy(dual->sums, sums, sizeof dual->sums);
  SxSolver *solver = sx_solver_new(type, dual, (SxStart){0});
  sx_solver_step(solver, SX_UNLIMITED, NULL);
  g_assert_cmpint(solver->outcome, ==, SX_SOLVER_OPTIMAL);
  double reached[SX_MAX_GROUPS] = {0};
  for (gsize i = 0; i < dual->count; i++)
    reached[n_groups > 1 && problem->labels[i]] += solver->coefficients[i];
  for (guint group = 0; group < n_groups; group++)
    g_assert_cmpfloat_with_epsilon(reached[group], sums[group], 1e-9);
  return solver;
}

static void assert_scores(const SxProblem *problem, const SxSolver *solver, double bias,
                          double scale, SxOracleOptions options) {
  g_autoptr(SxOracle) oracle = sx_oracle_new(problem, options);
  for (gsize i = 0; i < problem->points->count; i += 5) {
    double place[] = {sx_points_feature(problem->points, 0)[i],
                      sx_points_feature(problem->points, 1)[i]};
    double score = (solver->dual->targets[i] - solver->residuals[i] + bias) / scale;
    g_assert_cmpfloat_with_epsilon(score, sx_oracle_score(oracle, place), 3e-3);
  }
}

static void test_general_dual(gconstpointer id) {
  SxRandom random = {5};
  for (gsize trial = 0; trial < 8; trial++) {
    gsize count = trial < 2 ? 700 : 20 + sx_random_below(&random, 100);
    sx_autoshared const SxDataset *data = sx_test_shape("moons", count, 0.25, &random);
    g_autofree char *assignments = g_strdup_printf("solver=%s tol=1e-7 C=2 kernel=%s",
                                                   (const char *)id, trial % 2 ? "rbf" : "linear");
    sx_autoshared const SxProblem *problem = sx_test_problem(data, assignments, NULL);
    const SxSolverType *type = sx_params_get_choice(&problem->params, &sx_solver_param);

    double nu = sx_random_uniform(&random, 0.45, 0.8), half = nu * count / 2;
    g_autoptr(SxSolver) two =
        solve(type, problem, 2, 0, (const double[]){1, 1}, (const double[]){-half, half});
    SxDualFigures figures = sx_dual_measure(two->dual, two->coefficients, two->residuals);
    assert_scores(problem, two, (figures.biases[0] + figures.biases[1]) / 2,
                  (figures.biases[0] - figures.biases[1]) / 2, (SxOracleOptions){.nu = nu});

    double weight = sx_random_uniform(&random, 0.2, 3);
    g_autoptr(SxSolver) one =
        solve(type, problem, 1, 1, (const double[]){2, 2 * weight}, (const double[]){0, 0});
    figures = sx_dual_measure(one->dual, one->coefficients, one->residuals);
    assert_scores(problem, one, figures.biases[0], 1, (SxOracleOptions){.weight = weight});
  }
}

/* Every point has its own linear term and bound, some of them zero. */
static void test_bounds_of_each_point(gconstpointer id) {
  SxRandom random = {6};
  sx_autoshared const SxDataset *data = sx_test_shape("moons", 650, 0.3, &random);
  g_autofree char *assignments = g_strconcat("tol=1e-6 solver=", id, NULL);
  sx_autoshared const SxProblem *problem = sx_test_problem(data, assignments, NULL);
  SxKernel kernel = sx_kernel_from_params(&problem->params);
  sx_autoshared const SxGram *gram = sx_gram_new(&kernel, problem->points, NULL);
  sx_autoshared SxDual *dual = sx_dual_new(gram, 1, NULL);
  sx_solver_configure(dual, &problem->params);
  for (gsize i = 0; i < dual->count; i++)
    sx_dual_set_point(dual, i, sx_problem_sign(problem, i), sx_random_uniform(&random, 0.5, 1.5),
                      i % 9 ? sx_random_uniform(&random, 0, 20) : 0);
  g_autoptr(SxSolver) solver =
      sx_solver_new(sx_params_get_choice(&problem->params, &sx_solver_param), dual, (SxStart){0});
  sx_solver_step(solver, SX_UNLIMITED, NULL);

  const double *c = solver->coefficients;
  g_autofree double *products = sx_oracle_products(problem, c);
  double top = -INFINITY, bottom = INFINITY, sum = 0;
  for (gsize i = 0; i < dual->count; i++) {
    g_assert_true(c[i] >= dual->lower[i] && c[i] <= dual->upper[i]);
    top = MAX(top, c[i] < dual->upper[i] ? dual->targets[i] - products[i] : -INFINITY);
    bottom = MIN(bottom, c[i] > dual->lower[i] ? dual->targets[i] - products[i] : INFINITY);
    sum += c[i];
  }
  g_assert_cmpfloat(top - bottom, <=, 1.001e-6);
  g_assert_cmpfloat_with_epsilon(sum, 0, 1e-9);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/optimum/auto/random-problems", "auto", test_random_problems);
  g_test_add_data_func("/optimum/smo/random-problems", "smo", test_random_problems);
  g_test_add_data_func("/optimum/auto/general-dual", "auto", test_general_dual);
  g_test_add_data_func("/optimum/smo/general-dual", "smo", test_general_dual);
  g_test_add_data_func("/optimum/auto/bounds-of-each-point", "auto", test_bounds_of_each_point);
  g_test_add_data_func("/optimum/smo/bounds-of-each-point", "smo", test_bounds_of_each_point);
  g_test_add_func("/optimum/gap-on-the-way", test_gap_on_the_way);
  g_test_add_func("/optimum/hard-problems", test_hard_problems);
  g_test_add_func("/optimum/degenerate-problems", test_degenerate_problems);
  return g_test_run();
}
