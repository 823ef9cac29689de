#include "tests/bench/groups.h"

#include "engine/data/generator.h"
#include "tests/support/fixtures.h"
#include "tests/support/oracle.h"

static void fit(gpointer problem) {
  sx_shared_unref(sx_test_fit(problem, NULL));
}

void sx_bench_cold(SxBench *bench) {
  sx_autoshared const SxDataset *data =
      sx_generate(sx_generator_find("moons"), 2000, 0.25, sx_random_bits(&bench->random));
  sx_autoshared const SxProblem *problem = sx_test_problem(data, "C=1 gamma=1", bench->pool);
  g_autoptr(SxOracle) oracle = sx_oracle_new(problem, (SxOracleOptions){0});
  sx_bench_print(bench, (SxBenchRow){"moons 2000", sx_bench_time(fit, (gpointer)problem, 5, 1),
                                     sx_oracle_seconds(oracle), .at_least = 5});
}
