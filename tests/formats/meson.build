test_scratch = declare_dependency(
  link_with: static_library('test-scratch', 'scratch.c', dependencies: test_support),
  compile_args: '-DSX_TEST_FOLDER="@0@"'.format(meson.current_source_dir()),
)

foreach topic : ['reading', 'import', 'output', 'round_trip', 'damage', 'export']
  test_programs += [{
    'name': 'formats-' + topic.replace('_', '-'),
    'sources': files(topic + '_test.c'),
    'dependencies': test_scratch,
  }]
endforeach
