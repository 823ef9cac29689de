test_programs += [{'name': 'kernel', 'sources': files('kernel_test.c'), 'each_vectors': true}]
