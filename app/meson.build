subdir('cli')
cli = executable('separatrix-cli', cli_sources, dependencies: ui_headless, install: true)
