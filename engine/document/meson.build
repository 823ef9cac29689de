engine_sources += files(
  'document.c',
  'example.c',
)
