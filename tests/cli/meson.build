test_programs += [{
  'name': 'cli',
  'sources': files('cli_test.c'),
  'dependencies': [
    test_scratch,
    declare_dependency(compile_args: '-DSX_CLI="@0@"'.format(cli.full_path())),
  ],
  'depends': cli,
}]
