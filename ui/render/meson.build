ui_sources += files(
  'album.c',
  'chart.c',
  'export.c',
  'gif.c',
  'glyph.c',
  'label.c',
  'plot.c',
  'theme.c',
  'ticks.c',
  'view.c',
  'views/canvas.c',
)
