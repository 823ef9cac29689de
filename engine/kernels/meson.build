engine_sources += files(
  'kernel.c',
  'linear.c',
  'polynomial.c',
  'rbf.c',
  'sigmoid.c',
)
