engine_sources += files(
  'error.c',
  'numbers.c',
  'params.c',
  'pool.c',
  'random.c',
  'shared.c',
  'task.c',
  'vectors.c',
)
