engine_sources += files(
  'output.c',
)
