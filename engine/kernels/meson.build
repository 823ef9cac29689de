engine_sources += files(
  'gram.c',
  'kernel.c',
  'linear.c',
  'polynomial.c',
  'rbf.c',
  'sigmoid.c',
)
