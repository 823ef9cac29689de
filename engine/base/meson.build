engine_sources += files(
  'error.c',
  'numbers.c',
  'params.c',
  'pool.c',
  'random.c',
  'rank.c',
  'shared.c',
  'task.c',
  'vectors.c',
)
