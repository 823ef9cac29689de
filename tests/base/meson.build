source_root = declare_dependency(compile_args: '-DSX_SOURCE_ROOT="@0@"'.format(meson.project_source_root()))
test_programs += [{'name': 'pool', 'sources': files('pool_test.c')}]
test_programs += [{'name': 'layering', 'sources': files('layering_test.c'), 'dependencies': source_root}]
