engine_sources += files(
  'column_cache.c',
  'gram.c',
  'kernel.c',
  'linear.c',
  'polynomial.c',
  'rbf.c',
  'sigmoid.c',
  'sum.c',
)
loop_sources += files(
  'kernel_loops.c',
  'series_loops.c',
)
