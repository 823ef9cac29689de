window_sources += files(
  'edit_commands.c',
  'train_page.c',
  'view_commands.c',
)
