test_support_sources = files(
  'contours.c',
  'fixtures.c',
  'machines.c',
  'oracle.c',
)
test_support = declare_dependency(
  link_with: static_library('test-support', test_support_sources, dependencies: [engine, libsvm]),
  dependencies: [engine, libsvm],
)
