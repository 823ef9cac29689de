engine_sources += files(
  'frame.c',
  'model.c',
  'result.c',
  'run.c',
  'settings.c',
  'setup.c',
  'timeline.c',
)
