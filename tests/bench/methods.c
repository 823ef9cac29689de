/* Every learner, and the SVM under every solver, through the pipeline as the window runs them. */
#include "engine/learners/learner.h"
#include "engine/solvers/solver.h"
#include "tests/bench/groups.h"
#include "tests/support/fixtures.h"
#include "tests/support/machines.h"

#define SLICE (4 * G_TIME_SPAN_MILLISECOND)

/* The longest stretch is how long a cancellation could have to wait. */
static void time_method(SxBench *bench, const SxDataset *data, const char *assignments) {
  sx_autoshared const SxSettings *settings = sx_test_settings(data, assignments);
  g_autoptr(GTimer) timer = g_timer_new();
  g_autoptr(SxRun) run = sx_run_new(data, settings, SX_RUN_FASTEST, NULL, bench->pool);
  double last = g_timer_elapsed(timer, NULL), longest = last;
  sx_autoshared const SxResult *result = NULL;
  while (!result) {
    if (sx_run_is_finished(run))
      result = sx_run_result(run);
    else
      sx_run_advance(run, sx_budget_time(SLICE));
    longest = MAX(longest, g_timer_elapsed(timer, NULL) - last);
    last = g_timer_elapsed(timer, NULL);
  }
  g_print("%9.1f ms %6.1f ms  %-14s", 1e3 * last, 1e3 * longest,
          result->snapshot ? sx_status_id(result->snapshot->status) : "failed");
}

void sx_bench_methods(SxBench *bench) {
  sx_autoshared const SxDataset *small = sx_test_shape("moons", 2000, 0.25, &bench->random);
  sx_autoshared const SxDataset *large = sx_test_shape("moons", 20000, 0.25, &bench->random);
  const SxParamSpec *registries[] = {&sx_learner_param, &sx_solver_param};
  g_print("%-26s%-38s%s\n", "moons", "  2000 points, longest stretch",
          "  20000 points, longest stretch");
  for (gsize i = 0; i < G_N_ELEMENTS(registries); i++) {
    for (const SxDescriptor *const *choice = registries[i]->choices; *choice; choice++) {
      g_autofree char *assignments = g_strconcat(registries[i]->id, "=", (*choice)->id, NULL);
      g_print("%-26s", assignments);
      time_method(bench, small, assignments);
      time_method(bench, large, assignments);
      g_print("\n");
    }
  }
}
