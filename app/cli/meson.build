cli_sources = files(
  'command.c',
  'console.c',
  'files.c',
  'job.c',
  'list.c',
  'main.c',
  'parameters.c',
  'predict.c',
  'render.c',
  'report.c',
  'train.c',
)
