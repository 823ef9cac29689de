if not get_option('window')
  subdir_done()
endif

driver_dependencies = [test_support, ui_window, dependency('gtk4-x11', include_type: 'system')]
test_driver = declare_dependency(
  link_with: static_library('driver', 'driver.c', dependencies: driver_dependencies),
  compile_args: '-DSX_PROGRAM="@0@"'.format(window_program.full_path()),
  dependencies: driver_dependencies,
)

# GTK's file chooser and its list of recent files leak, from code with no symbols to suppress by.
# The driver still checks that each window's document is freed.
foreach name, prefix : {'learning': [], 'editing': [], 'files': ['env', 'ASAN_OPTIONS=detect_leaks=0']}
  test('window-' + name, find_program('with_display.sh'),
    args: [prefix, executable('test-' + name, name + '_test.c', dependencies: test_driver)],
    env: test_environment,
    depends: window_program,
    protocol: 'tap',
    is_parallel: false,
    timeout: 300,
  )
endforeach
