#pragma once

#include "tests/bench/bench.h"

void sx_bench_cold(SxBench *bench);
void sx_bench_field(SxBench *bench);
