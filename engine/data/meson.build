engine_sources += files(
  'dataset.c',
  'points.c',
  'scaling.c',
)
