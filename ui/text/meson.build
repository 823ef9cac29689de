ui_sources += files(
  'equation.c',
  'figures.c',
  'mathematics.c',
  'number.c',
  'step.c',
  'summary.c',
)
