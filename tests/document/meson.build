test_programs += [{'name': 'example', 'sources': files('example_test.c'), 'dependencies': ui_headless}]
