test_programs += [{'name': 'c-svm', 'sources': files('c_svm_test.c')}]
