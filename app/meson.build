subdir('cli')
cli = executable('separatrix-cli', cli_sources, dependencies: ui_headless, install: true)

if get_option('window')
  window_program = executable('separatrix', 'gui/main.c', dependencies: ui_window, install: true)
endif
