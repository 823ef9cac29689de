/* Kernels against scalar arithmetic. Run once for each instruction set. */
#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/kernels/gram.h"
#include "tests/support/fixtures.h"
#include "tests/support/oracle.h"

#include <float.h>
#include <math.h>

static const char *const kernels[] = {
    "kernel=linear",
    "kernel=poly degree=1 coef0=0",
    "kernel=poly degree=7 gamma=0.3",
    "kernel=rbf gamma=0.001",
    "kernel=rbf gamma=0.7",
    "kernel=rbf gamma=500",
    "kernel=sigmoid gamma=0.5 coef0=-1",
};

static SxKernel make_kernel(const char *assignments) {
  SxParams params = sx_test_params(assignments);
  return sx_kernel_from_params(&params);
}

static SxPoints *scatter(gsize count, gsize dimensions, double middle, double radius,
                         SxRandom *random) {
  SxPoints *points = sx_points_new(count, dimensions);
  for (gsize feature = 0; feature < dimensions; feature++)
    for (gsize i = 0; i < count; i++)
      sx_points_feature(points, feature)[i] = middle + sx_random_uniform(random, -radius, radius);
  return points;
}

static void test_functions(void) {
  SxKernel rbf = make_kernel("kernel=rbf gamma=1"), sigmoid = make_kernel("kernel=sigmoid gamma=1");
  SxRandom random = {1};
  for (gsize count = 1; count < 100; count++) {
    double arguments[100], exponentials[100], tangents[100];
    for (gsize i = 0; i < count; i++) {
      exponentials[i] = arguments[i] = exp(sx_random_uniform(&random, -30, 5.7));
      tangents[i] = i % 2 ? arguments[i] : -arguments[i];
    }
    exponentials[count] = 7;
    rbf.type->apply(&rbf, exponentials, count);
    sigmoid.type->apply(&sigmoid, tangents, count);
    g_assert_cmpfloat(exponentials[count], ==, 7);
    for (gsize i = 0; i < count; i++) {
      /* The rounding of an argument is magnified by its size. */
      g_assert_cmpfloat_with_epsilon(exponentials[i] / exp(-arguments[i]), 1,
                                     (2 + arguments[i]) * DBL_EPSILON);
      g_assert_cmpfloat_with_epsilon(tangents[i] / tanh(arguments[i]), i % 2 ? 1 : -1,
                                     4 * DBL_EPSILON);
    }
  }
  double extremes[] = {0, 800, 1e300, INFINITY}, signed_extremes[] = {0, -800, 1e300, -INFINITY};
  rbf.type->apply(&rbf, extremes, 4);
  sigmoid.type->apply(&sigmoid, signed_extremes, 4);
  for (gsize i = 0; i < 4; i++) {
    g_assert_cmpfloat(extremes[i], ==, i == 0);
    g_assert_cmpfloat(signed_extremes[i], ==, ((double[]){0, -1, 1, -1})[i]);
  }
}

static void test_columns(void) {
  SxRandom random = {2};
  for (gsize k = 0; k < G_N_ELEMENTS(kernels); k++) {
    for (gsize dimensions = 1; dimensions <= 5; dimensions++) {
      SxKernel kernel = make_kernel(kernels[k]);
      sx_autoshared const SxPoints *points = scatter(37, dimensions, 0, 2, &random);
      sx_autoshared const SxGram *gram = sx_gram_new(&kernel, points, NULL);
      double column[48];
      sx_gram_column(gram, 35, column);
      g_assert_cmpfloat_with_epsilon(gram->diagonal[35], column[35], 1e-14 * gram->largest);
      for (gsize i = 0; i < points->count; i++) {
        g_assert_cmpfloat(fabs(column[i]), <=, gram->largest * (1 + 1e-14));
        g_assert_cmpfloat_with_epsilon(column[i], sx_oracle_kernel(&kernel, points, i, points, 35),
                                       1e-14 * gram->largest);
      }
    }
  }
}

/* Checks some of the values, and that pauses and threads change none of them. */
static double check_sum(const SxKernel *kernel, const SxPoints *points, const SxPoints *centres,
                        SxRandom *random) {
  g_autofree double *weights = g_new(double, centres->count);
  g_autofree double *whole = g_new0(double, points->count);
  g_autofree double *sliced = g_new0(double, points->count);
  for (gsize j = 0; j < centres->count; j++)
    weights[j] = sx_random_normal(random);
  sx_kernel_accumulate(kernel, points, centres, weights, whole);
  for (gsize i = points->count - 1; i < points->count; i -= 1 + points->count / 40) {
    long double expected = 0;
    double scale = 1e-300;
    for (gsize j = 0; j < centres->count; j++) {
      double value = sx_oracle_kernel(kernel, points, i, centres, j);
      expected += weights[j] * value;
      scale += fabs(weights[j]) * MAX(1, fabs(value));
    }
    g_assert_cmpfloat_with_epsilon(whole[i], (double)expected,
                                   scale * DBL_EPSILON * 2 * kernel->degree * points->dimensions);
  }
  g_autoptr(SxPool) pool = sx_pool_new(3);
  g_autoptr(SxSum) sum = sx_sum_new(kernel, points, centres, weights, sliced);
  while (!sx_sum_advance(sum, sx_budget_time(0), pool))
    continue;
  g_assert_cmpmem(whole, points->count * sizeof *whole, sliced, points->count * sizeof *whole);
  return sx_sum_cost(sum);
}

static void test_sums(void) {
  static const gsize shapes[][3] = {{1, 1, 1},    {3, 2000, 2}, {70, 0, 2},
                                    {3000, 3, 2}, {130, 75, 3}, {90, 400, 100}};
  SxRandom random = {3};
  for (gsize k = 0; k < G_N_ELEMENTS(kernels); k++) {
    for (gsize s = 0; s < G_N_ELEMENTS(shapes); s++) {
      SxKernel kernel = make_kernel(kernels[k]);
      double radius = 2 / sqrt(shapes[s][2]);
      sx_autoshared const SxPoints *points =
          scatter(shapes[s][0], shapes[s][2], 0, radius, &random);
      sx_autoshared const SxPoints *centres =
          scatter(shapes[s][1], shapes[s][2], 0, radius, &random);
      check_sum(&kernel, points, centres, &random);
    }
  }
}

static void test_series(void) {
  static const struct {
    const char *kernel;
    double middle, point_radius, centre_radius;
  } cases[] = {
      {"kernel=poly", 0, 2, 2},
      {"kernel=poly degree=4 coef0=0", 0, 1e5, 1e-3},
      {"kernel=poly degree=20 gamma=0.1 coef0=-2", 1, 2, 2},
      {"gamma=1e-9", 0, 2, 2},
      {"gamma=1", 0, 2, 2},
      {"gamma=3.5", 0, 2, 2},
      {"gamma=1", 1e6, 2, 2},
      {"gamma=1", 0, 9, 1},
      {"gamma=1", 0, 1e90, 1},
      {"gamma=1", 0, 0.5, 6},
  };
  SxRandom random = {4};
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    SxKernel kernel = make_kernel(cases[i].kernel);
    sx_autoshared const SxPoints *points =
        scatter(3001, 2, cases[i].middle, cases[i].point_radius, &random);
    sx_autoshared const SxPoints *centres =
        scatter(1500, 2, cases[i].middle, cases[i].centre_radius, &random);
    double direct = sx_kernel_cost(&kernel, 2) * points->count * centres->count;
    g_assert_cmpfloat(check_sum(&kernel, points, centres, &random), <, direct);
  }
}

static void test_overflow(void) {
  SxKernel kernel = make_kernel("kernel=poly degree=20");
  sx_autoshared const SxPoints *points = scatter(4, 2, 0, 1e20, &(SxRandom){5});
  g_autoptr(GError) error = NULL;
  g_assert_null(sx_gram_new(&kernel, points, &error));
  g_assert_error(error, SX_ERROR, SX_ERROR_NUMERIC);
  g_assert_nonnull(strstr(error->message, "Scale the data"));
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/kernel/functions", test_functions);
  g_test_add_func("/kernel/columns", test_columns);
  g_test_add_func("/kernel/sums", test_sums);
  g_test_add_func("/kernel/series", test_series);
  g_test_add_func("/kernel/overflow", test_overflow);
  return g_test_run();
}
