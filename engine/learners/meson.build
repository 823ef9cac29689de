engine_sources += files(
  'c_svm.c',
  'learner.c',
  'machine.c',
  'perceptron.c',
  'preview.c',
  'separation.c',
  'svm_snapshot.c',
  'svm_start.c',
)
