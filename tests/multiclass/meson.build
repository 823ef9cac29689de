test_programs += [{'name': 'multiclass', 'sources': files('one_vs_one_test.c')}]
