bench_sources = files(
  'bench.c',
  'fit.c',
  'main.c',
)
bench_dependencies = [test_support]

executable('separatrix-bench', bench_sources, dependencies: bench_dependencies)
