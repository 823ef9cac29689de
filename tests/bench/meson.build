bench_sources = files(
  'bench.c',
  'contest.c',
  'field.c',
  'fit.c',
  'live.c',
  'main.c',
  'methods.c',
)
bench_dependencies = [test_support, ui_headless]

if get_option('window')
  bench_sources += files('window.c')
  bench_dependencies += [test_driver, declare_dependency(compile_args: '-DSX_HAS_WINDOW')]
endif

executable('separatrix-bench', bench_sources,
  dependencies: bench_dependencies,
  build_by_default: false,
)
