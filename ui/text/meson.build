ui_sources += files(
  'equation.c',
  'figures.c',
  'mathematics.c',
  'number.c',
  'perceptron_step.c',
  'step.c',
  'summary.c',
)
