#pragma once

#include "tests/bench/bench.h"

/* fit.c */
void sx_bench_cold(SxBench *bench);
void sx_bench_large_cost(SxBench *bench);
void sx_bench_wide(SxBench *bench);
void sx_bench_shapes(SxBench *bench);
void sx_bench_huge(SxBench *bench);
void sx_bench_files(SxBench *bench);

/* field.c */
void sx_bench_field(SxBench *bench);

/* live.c */
void sx_bench_warm(SxBench *bench);
void sx_bench_memory(SxBench *bench);

/* window.c */
void sx_bench_window(SxBench *bench);

/* methods.c */
void sx_bench_methods(SxBench *bench);
