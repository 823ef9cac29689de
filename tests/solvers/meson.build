test_programs += [
  {'name': 'optimum', 'sources': files('optimum_test.c'), 'each_vectors': true},
  {'name': 'conformance', 'sources': files('conformance_test.c')},
  {'name': 'stepping', 'sources': files('stepping_test.c')},
]
