#pragma once

#include "tests/bench/bench.h"

void sx_bench_cold(SxBench *bench);
