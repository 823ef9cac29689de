engine_dependencies = [
  dependency('gio-2.0', version: '>= 2.74', include_type: 'system'),
  dependency('jansson', version: '>= 2.14', include_type: 'system'),
  dependency('openblas', include_type: 'system'),
  dependency('lapacke', include_type: 'system'),
  dependency('threads'),
  cc.find_library('csv'),
  cc.find_library('m'),
]
engine_sources = []
# Code built once per instruction set, each in a library of its own.
engine_variants = []

# A folder may use only those listed before it; the layering test reads this order.
subdir('base')
subdir('data')
subdir('kernels')
subdir('model')
subdir('solvers')
subdir('learners')
subdir('multiclass')
subdir('pipeline')
subdir('document')
subdir('formats')
subdir('session')

engine_library = static_library('engine', engine_sources,
  include_directories: root_include,
  dependencies: engine_dependencies,
  link_whole: engine_variants,
)
engine = declare_dependency(
  link_with: engine_library,
  include_directories: root_include,
  dependencies: engine_dependencies,
)
