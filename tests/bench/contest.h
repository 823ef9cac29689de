/* One cold fit by the engine and one by LIBSVM, on the same points. */
#pragma once

#include "engine/data/dataset.h"
#include "engine/model/snapshot.h"
#include "tests/bench/bench.h"

/* The best time of several fits. Only two classes give LIBSVM a gap, and `gap` may be NULL. */
double sx_bench_fit(const SxProblem *problem, const SxSnapshot **snapshot);
double sx_bench_fit_libsvm(const SxProblem *problem, double *gap);

/* The relative duality gap on the oracle's kernel; of several machines, the largest. */
double sx_bench_gap(const SxSnapshot *snapshot);

/* Prints the row, and returns it without its name. `assignments` are as in sx_test_params(). */
SxBenchRow sx_bench_contest(SxBench *bench, const char *name, const SxDataset *data,
                            const char *assignments, double at_least);
