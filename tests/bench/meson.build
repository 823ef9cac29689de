bench_sources = files(
  'bench.c',
  'contest.c',
  'field.c',
  'fit.c',
  'live.c',
  'main.c',
)
bench_dependencies = [test_support, ui_headless]

executable('separatrix-bench', bench_sources, dependencies: bench_dependencies)
