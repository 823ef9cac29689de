engine_sources += files(
  'draft.c',
  'history.c',
  'pursuit.c',
  'runner.c',
  'session.c',
  'travel.c',
)
