engine_sources += files(
  'bounds.c',
  'dataset.c',
  'edit.c',
  'generator.c',
  'patch.c',
  'points.c',
  'row_writer.c',
  'scaling.c',
  'twins.c',
)
