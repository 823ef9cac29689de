#include "tests/bench/contest.h"

#include "engine/model/expansion.h"
#include "engine/multiclass/scheme.h"
#include "tests/support/machines.h"
#include "tests/support/oracle.h"

#include <math.h>

#define MOST_RUNS 50
#define PATIENCE 0.4

static const SxSnapshot *fit(const SxProblem *problem) {
  if (problem->n_classes == 2)
    return sx_test_fit(problem, NULL);
  const SxStepperType *scheme = sx_params_get_choice(&problem->params, &sx_multiclass_param);
  g_autoptr(SxStepper) stepper = scheme->create(problem, NULL, NULL);
  sx_stepper_step(stepper, SX_UNLIMITED, NULL);
  return sx_stepper_snapshot(stepper);
}

/* As with LIBSVM, freeing the model is not timed. */
double sx_bench_fit(const SxProblem *problem, const SxSnapshot **snapshot) {
  double best = INFINITY, spent = 0;
  for (guint run = 0; run == 0 || (run < MOST_RUNS && spent <= PATIENCE); run++) {
    sx_shared_take(snapshot, NULL);
    g_autoptr(GTimer) timer = g_timer_new();
    *snapshot = fit(problem);
    double seconds = g_timer_elapsed(timer, NULL);
    best = MIN(best, seconds);
    spent += seconds;
  }
  return best;
}

static double find_gap(const SxProblem *problem, const double *coefficients, double bias) {
  g_autofree double *products = sx_oracle_products(problem, coefficients);
  return MAX(0, sx_oracle_certify(problem, coefficients, products, bias).gap);
}

double sx_bench_fit_libsvm(const SxProblem *problem, double *gap) {
  double best = INFINITY, spent = 0;
  for (guint run = 0; run < MOST_RUNS && spent <= PATIENCE; run++) {
    g_autoptr(SxOracle) oracle = sx_oracle_new(problem, (SxOracleOptions){0});
    best = MIN(best, sx_oracle_seconds(oracle));
    spent += sx_oracle_seconds(oracle);
    if (gap && run == 0)
      *gap = problem->n_classes > 2
                 ? NAN
                 : find_gap(problem, sx_oracle_coefficients(oracle), sx_oracle_bias(oracle));
  }
  return best;
}

double sx_bench_gap(const SxSnapshot *snapshot) {
  double largest = 0;
  for (guint i = 0; i < snapshot->n_parts; i++) {
    double gap = sx_bench_gap(snapshot->parts[i]);
    largest = MAX(largest, gap);
  }
  if (snapshot->n_parts > 0)
    return largest;
  g_autofree double *coefficients = sx_test_coefficients(snapshot);
  return find_gap(snapshot->problem, coefficients, sx_expansion_of(snapshot->predictor)->bias);
}

SxBenchRow sx_bench_contest(SxBench *bench, const char *name, const SxDataset *data,
                            const char *assignments, double at_least) {
  sx_autoshared const SxProblem *problem = sx_test_problem(data, assignments, bench->pool);
  sx_autoshared const SxSnapshot *snapshot = NULL;
  g_autofree char *title =
      g_strdup_printf("%s %" G_GSIZE_FORMAT " %s", name, data->n_rows, assignments);
  SxBenchRow row = {title, sx_bench_fit(problem, &snapshot), .at_least = at_least,
                    .has_gaps = !sx_kernel_from_params(&problem->params).indefinite};
  row.gap = sx_bench_gap(snapshot);
  row.baseline = sx_bench_fit_libsvm(problem, &row.baseline_gap);
  sx_bench_print(bench, row);
  row.name = NULL;
  return row;
}
