engine_sources += files(
  'frame.c',
  'model.c',
  'result.c',
  'run.c',
  'settings.c',
  'setup.c',
  'step_row.c',
  'timeline.c',
)
