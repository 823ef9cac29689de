engine_sources += files(
  'learner.c',
  'perceptron.c',
)
