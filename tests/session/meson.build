test_programs += [{'name': 'session', 'sources': files('session_test.c')}]
test_programs += [{'name': 'runner', 'sources': files('runner_test.c')}]
