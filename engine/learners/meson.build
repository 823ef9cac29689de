engine_sources += files(
  'c_svm.c',
  'learner.c',
  'perceptron.c',
)
