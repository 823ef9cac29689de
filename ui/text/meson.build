ui_sources += files(
  'equation.c',
  'figures.c',
  'number.c',
  'step.c',
  'summary.c',
)
