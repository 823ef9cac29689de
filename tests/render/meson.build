foreach name : ['export', 'plot', 'chart', 'ticks']
  test_programs += [{
    'name': 'render-' + name,
    'sources': files(name + '_test.c', 'pictures.c'),
    'dependencies': ui_headless,
  }]
endforeach
