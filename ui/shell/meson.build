window_sources += files(
  'alert.c',
  'application.c',
  'file_chooser.c',
  'import_dialog.c',
  'preferences.c',
  'reading.c',
  'recent.c',
  'window.c',
  'window_clipboard.c',
  'window_export.c',
  'window_open.c',
  'window_save.c',
)
