/* Fits that follow the user's hand. */
#include "engine/pipeline/run.h"
#include "tests/bench/contest.h"
#include "tests/bench/groups.h"
#include "tests/support/machines.h"

#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>

#define N_FRAMES 31
#define N_PASSES 5
#define SLICE 4000 /* microseconds */

typedef enum {
  DRAG_POINT,
  SLIDE_COST,
  SLIDE_GAMMA,
} Gesture;

/* A slider moves 5 % in a frame, about a pixel, and passes 1 halfway. The point, of the lower moon,
 * comes from deep in the upper one and crosses the boundary and its own margin. */
static const SxProblem *pose_frame(SxBench *bench, const SxDataset *data, Gesture gesture,
                                   int frame) {
  char value[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_dtostr(value, sizeof value,
                 gesture == DRAG_POINT ? 1 : pow(1.05, frame - N_FRAMES / 2.0));
  g_autofree char *assignments = g_strconcat(gesture == SLIDE_GAMMA ? "gamma=" : "C=", value, NULL);
  const SxProblem *problem = sx_test_problem(data, assignments, bench->pool);
  if (gesture == DRAG_POINT) {
    sx_points_feature(problem->points, 0)[1] = 0.5;
    sx_points_feature(problem->points, 1)[1] = 1 - 1.5 * frame / N_FRAMES;
  }
  return problem;
}

static int compare_numbers(const void *one, const void *other) {
  double difference = *(const double *)one - *(const double *)other;
  return (difference > 0) - (difference < 0);
}

static double find_median(double *values, gsize count) {
  qsort(values, count, sizeof *values, compare_numbers);
  return values[count / 2];
}

/* The baseline and the gaps are those of the middle frame. */
static void time_gesture(SxBench *bench, const SxDataset *data, Gesture gesture, const char *name) {
  SxBenchRow row = {name, INFINITY, .at_least = 50, .has_gaps = TRUE};
  for (guint pass = 0; pass < N_PASSES; pass++) {
    sx_autoshared const SxProblem *first = pose_frame(bench, data, gesture, -1);
    sx_autoshared const SxSnapshot *snapshot = sx_test_fit(first, NULL);
    double seconds[N_FRAMES];
    for (int frame = 0; frame < N_FRAMES; frame++) {
      sx_autoshared const SxProblem *problem = pose_frame(bench, data, gesture, frame);
      g_autoptr(GTimer) timer = g_timer_new();
      sx_shared_take(&snapshot, sx_test_fit(problem, snapshot));
      seconds[frame] = g_timer_elapsed(timer, NULL);
      if (pass == 0 && frame == N_FRAMES / 2) {
        row.gap = sx_bench_gap(snapshot);
        row.baseline = sx_bench_fit_libsvm(problem, &row.baseline_gap);
      }
    }
    double median = find_median(seconds, N_FRAMES);
    row.ours = MIN(row.ours, median);
  }
  sx_bench_print(bench, row);
}

void sx_bench_warm(SxBench *bench) {
  sx_autoshared const SxDataset *data = sx_test_shape("moons", 2000, 0.25, &bench->random);
  time_gesture(bench, data, DRAG_POINT, "moons 2000, a support vector is dragged");
  time_gesture(bench, data, SLIDE_COST, "moons 2000, C slides");
  time_gesture(bench, data, SLIDE_GAMMA, "moons 2000, gamma slides");
}

/* Trains in slices with a result after each, as the window does. */
static void train_in_slices(SxBench *bench, const char *shape, double noise,
                            const char *assignments) {
  sx_autoshared const SxDataset *data = sx_test_shape(shape, 100000, noise, &bench->random);
  SxParams params = sx_test_params(assignments);
  sx_autoshared const SxSettings *settings = sx_settings_resolve(&params, data, TRUE);
  g_autoptr(SxRun) run = sx_run_new(data, settings, SX_RUN_FASTEST, NULL, bench->pool);
  sx_autoshared const SxResult *result = sx_run_result(run);
  double longest = 0;
  while (!sx_run_is_finished(run)) {
    g_autoptr(GTimer) timer = g_timer_new();
    sx_run_advance(run, sx_budget_time(SLICE));
    double seconds = g_timer_elapsed(timer, NULL);
    longest = MAX(longest, seconds);
    sx_shared_take(&result, sx_run_result(run));
  }
  g_print("%s 100000 %s: %s in %.0f ms, longest %d ms slice %.1f ms\n", shape, assignments,
          sx_status_id(result->snapshot->status), result->seconds * 1e3, SLICE / 1000,
          longest * 1e3);
}

void sx_bench_memory(SxBench *bench) {
  train_in_slices(bench, "moons", 0.25, "C=1 gamma=1");
  train_in_slices(bench, "moons", 0.25, "C=1e4 gamma=1");
  train_in_slices(bench, "overlap", 1, "C=1 gamma=1");
  train_in_slices(bench, "checkerboard", 0.05, "C=100 gamma=4");
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  sx_bench_print(bench, (SxBenchRow){"peak memory of the process : the limit",
                                     usage.ru_maxrss / 1e3, 300, "MB", .at_most = 1});
}
