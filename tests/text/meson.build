test_programs += [{'name': 'text', 'sources': files('text_test.c'), 'dependencies': ui_headless}]
