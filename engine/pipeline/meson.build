engine_sources += files(
  'model.c',
  'result.c',
  'run.c',
  'settings.c',
  'setup.c',
  'timeline.c',
)
