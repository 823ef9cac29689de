test_programs += [{'name': 'run', 'sources': files('run_test.c')}]
