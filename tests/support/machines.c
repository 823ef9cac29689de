#include "tests/support/machines.h"

#include "engine/data/generator.h"
#include "engine/model/expansion.h"
#include "tests/support/oracle.h"

#include <float.h>
#include <math.h>

const SxDataset *sx_test_clouds(gsize count, gsize dimensions, double distance, SxRandom *random) {
  double *values = sx_shared_array(double, count *dimensions);
  guint8 *labels = sx_shared_array(guint8, count);
  g_autofree const char **names = g_new(const char *, dimensions);
  for (gsize feature = 0; feature < dimensions; feature++) {
    names[feature] = "x";
    for (gsize i = 0; i < count; i++) {
      labels[i] = i % 2;
      values[feature * count + i] =
          sx_random_normal(random) + (labels[i] - 0.5) * distance / sqrt(dimensions);
    }
  }
  return sx_dataset_new(&(SxDataset){
      count, dimensions, 2, values, labels, .feature_names = sx_shared_strings(names, dimensions),
      .class_names = sx_shared_strings((const char *[]){"A", "B"}, 2)});
}

const SxDataset *sx_test_shape(const char *id, gsize count, double noise, SxRandom *random) {
  return sx_generate(sx_generator_find(id), count, noise, sx_random_bits(random));
}

double *sx_test_coefficients(const SxSnapshot *snapshot) {
  gsize count = snapshot->problem->points->count;
  const double *alphas = sx_snapshot_array(snapshot, SX_ALPHAS);
  double *coefficients = g_new(double, count);
  for (gsize i = 0; i < count; i++)
    coefficients[i] = sx_problem_sign(snapshot->problem, i) * alphas[i];
  return coefficients;
}

/* What rounding may do to a score. */
static double find_blur(const SxSnapshot *snapshot) {
  const SxPoints *points = snapshot->problem->points;
  const double *alphas = sx_snapshot_array(snapshot, SX_ALPHAS);
  SxKernel kernel = sx_kernel_from_params(&snapshot->problem->params);
  double mass = 0, largest = 0;
  for (gsize i = 0; alphas && i < points->count; i++) {
    mass += alphas[i];
    largest = MAX(largest, fabs(sx_oracle_kernel(&kernel, points, i, points, i)));
  }
  return 1e-8 + 8 * DBL_EPSILON * mass * largest;
}

static void assert_true_multipliers(const SxSnapshot *snapshot) {
  const SxProblem *problem = snapshot->problem;
  const double *scores = sx_snapshot_array(snapshot, SX_SCORES);
  const double *alphas = sx_snapshot_array(snapshot, SX_ALPHAS);
  const double *support = sx_snapshot_array(snapshot, SX_SUPPORT);
  g_autofree double *coefficients = sx_test_coefficients(snapshot);
  g_autofree double *products = sx_oracle_products(problem, coefficients);
  double cost = sx_oracle_param(problem, "C"), bias = sx_expansion_of(snapshot->predictor)->bias;
  double blur = find_blur(snapshot), sum = 0, mass = 0, objective = 0;
  for (gsize i = 0; i < problem->points->count; i++) {
    g_assert_true(alphas[i] >= 0 && alphas[i] <= cost);
    g_assert_cmpfloat(support[i], ==, (alphas[i] > 0) + (alphas[i] == cost));
    if (!(snapshot->notices & SX_NOTICE_FLAT))
      g_assert_cmpfloat_with_epsilon(scores[i], products[i] + bias, blur);
    sum += coefficients[i];
    mass += alphas[i];
    objective += alphas[i] - coefficients[i] * products[i] / 2;
  }
  g_assert_cmpfloat(fabs(sum), <=, 1e-11 * mass);
  g_assert_cmpfloat(fabs(sx_numbers_get(&snapshot->scalars, SX_DUAL_OBJECTIVE) - objective), <=,
                    blur * mass);
}

void sx_assert_true_state(const SxSnapshot *snapshot) {
  const SxPoints *points = snapshot->problem->points;
  const double *scores = sx_snapshot_array(snapshot, SX_SCORES);
  g_autofree double *predicted = g_new(double, points->count);
  sx_predictor_score(snapshot->predictor, points, predicted);
  double blur = find_blur(snapshot);
  for (gsize i = 0; i < points->count; i++)
    g_assert_cmpfloat_with_epsilon(scores[i], predicted[i], blur);
  for (guint i = 0; i < snapshot->scalars.count; i++)
    g_assert_true(isfinite(snapshot->scalars.entries[i].value));
  if (sx_snapshot_array(snapshot, SX_ALPHAS))
    assert_true_multipliers(snapshot);
}

void sx_assert_optimal(const SxSnapshot *snapshot) {
  const SxProblem *problem = snapshot->problem;
  g_assert_cmpint(snapshot->status, ==, SX_STATUS_CONVERGED);
  sx_assert_true_state(snapshot);
  const double *scores = sx_snapshot_array(snapshot, SX_SCORES);
  const double *support = sx_snapshot_array(snapshot, SX_SUPPORT);
  double allowed = sx_oracle_param(problem, "tol") + find_blur(snapshot);
  for (gsize i = 0; i < problem->points->count; i++) {
    double margin = sx_problem_sign(problem, i) * scores[i];
    if (support[i] != SX_SUPPORT_BOUNDED)
      g_assert_cmpfloat(margin, >=, 1 - allowed);
    if (support[i] != SX_SUPPORT_NONE)
      g_assert_cmpfloat(margin, <=, 1 + allowed);
  }
}

void sx_assert_same_fit(const SxSnapshot *one, const SxSnapshot *other, double tolerance) {
  double objective = sx_numbers_get(&one->scalars, SX_DUAL_OBJECTIVE);
  g_assert_cmpfloat(fabs(sx_numbers_get(&other->scalars, SX_DUAL_OBJECTIVE) - objective), <=,
                    tolerance * fabs(objective));
  const double *scores = sx_snapshot_array(one, SX_SCORES),
               *others = sx_snapshot_array(other, SX_SCORES);
  for (gsize i = 0; i < one->problem->points->count; i++)
    g_assert_cmpfloat(fabs(scores[i] - others[i]), <=, tolerance);
}

void sx_assert_line(const SxSnapshot *snapshot, double w1, double w2, double bias) {
  const SxExpansion *expansion = sx_expansion_of(snapshot->predictor);
  double w[2];
  g_assert_cmpint(snapshot->status, ==, SX_STATUS_CONVERGED);
  g_assert_true(sx_expansion_get_normal(expansion, w));
  g_assert_cmpfloat_with_epsilon(w[0], w1, 1e-4);
  g_assert_cmpfloat_with_epsilon(w[1], w2, 1e-4);
  g_assert_cmpfloat_with_epsilon(expansion->bias, bias, 1e-4);
}
