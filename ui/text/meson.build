ui_sources += files(
  'equation.c',
  'number.c',
  'step.c',
  'summary.c',
)
