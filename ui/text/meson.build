ui_sources += files(
  'equation.c',
  'figures.c',
  'mathematics.c',
  'number.c',
  'perceptron_step.c',
  'solver_step.c',
  'step.c',
  'step_table.c',
  'summary.c',
)
