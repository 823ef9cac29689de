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
