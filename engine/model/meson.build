engine_sources += files(
  'expansion.c',
  'predictor.c',
  'problem.c',
  'snapshot.c',
  'viewport.c',
)
