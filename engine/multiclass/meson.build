engine_sources += files(
  'one_vs_one.c',
  'scheme.c',
  'voting.c',
)
