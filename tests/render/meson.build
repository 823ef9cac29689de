foreach name : ['export', 'plot', 'ticks']
  test_programs += [{
    'name': 'render-' + name,
    'sources': files(name + '_test.c', 'pictures.c'),
    'dependencies': ui_headless,
  }]
endforeach
