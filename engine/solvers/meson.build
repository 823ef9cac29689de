engine_sources += files(
  'dual.c',
  'smo.c',
  'solver.c',
)
