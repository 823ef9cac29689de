test_programs += [{'name': 'c-svm', 'sources': files('c_svm_test.c')}]
test_programs += [{'name': 'formulation', 'sources': files('formulation_test.c')}]
test_programs += [{'name': 'perceptron', 'sources': files('perceptron_test.c')}]
test_programs += [{'name': 'separation', 'sources': files('separation_test.c')}]
