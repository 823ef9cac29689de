engine_sources += files(
  'draft.c',
  'history.c',
  'pursuit.c',
  'runner.c',
  'session.c',
  'step_reader.c',
  'travel.c',
)
