test_programs += [
  {'name': 'field', 'sources': files('field_test.c')},
  {'name': 'regions', 'sources': files('regions_test.c')},
]
