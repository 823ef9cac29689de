test_programs += [{'name': 'session', 'sources': files('session_test.c'), 'dependencies': test_scratch}]
test_programs += [{'name': 'runner', 'sources': files('runner_test.c')}]
