bench_sources = files(
  'bench.c',
  'field.c',
  'fit.c',
  'main.c',
)
bench_dependencies = [test_support, ui_headless]

executable('separatrix-bench', bench_sources, dependencies: bench_dependencies)
