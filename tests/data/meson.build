test_programs += [{'name': 'edit', 'sources': files('edit_test.c')}]
