# A folder may use only those listed before it; the layering test reads this order.

# These two need no display, and serve the CLI too.
ui_sources = []
subdir('text')
subdir('render')

ui_headless_dependencies = [
  engine,
  dependency('pangocairo', include_type: 'system'),
  cc.find_library('gif', has_headers: 'gif_lib.h'),
]
ui_headless = declare_dependency(
  link_with: static_library('ui-headless', ui_sources, dependencies: ui_headless_dependencies),
  dependencies: ui_headless_dependencies,
)

if not get_option('window')
  subdir_done()
endif

window_sources = []
subdir('widgets')
subdir('pages')
subdir('shell')

window_dependencies = [
  ui_headless,
  dependency('gtk4', version: '>= 4.8', include_type: 'system'),
  dependency('libadwaita-1', version: '>= 1.2', include_type: 'system'),
]
# Linked whole, since nothing refers to the resources by name.
ui_window = declare_dependency(
  link_whole: static_library('ui-window', window_sources, resources,
    dependencies: window_dependencies),
  dependencies: window_dependencies,
)
