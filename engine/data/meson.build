engine_sources += files(
  'bounds.c',
  'dataset.c',
  'generator.c',
  'points.c',
  'scaling.c',
  'twins.c',
)
