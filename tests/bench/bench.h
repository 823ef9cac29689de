/* What the benchmark's groups share. A new group is one file and one line in main.c. */
#pragma once

#include "engine/base/pool.h"
#include "engine/base/random.h"

typedef struct {
  SxRandom random; /* freshly seeded on each run */
  SxPool *pool;
  guint n_missed;
} SxBench;

typedef struct {
  const char *name;
  double ours, baseline; /* in seconds, unless there is a `unit` */
  const char *unit;
  double at_least;          /* the target for baseline / ours, or */
  double at_most;           /* the target for ours / baseline; without either there is none */
  double gap, baseline_gap; /* relative duality gaps; ours may not exceed the other, or 1e-6 */
  gboolean has_gaps;
  gboolean ignores_gaps; /* shows them, but sets no target */
} SxBenchRow;

void sx_bench_print(SxBench *bench, SxBenchRow row);

/* The shortest of up to `most` runs, in seconds. Starts no more after `patience` seconds. */
double sx_bench_time(SxJob work, gpointer data, guint most, double patience);
