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
# Built once per instruction set: see base/vectors.h.
loop_sources = []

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

instruction_sets = {'portable': ['-DSX_LANES=2']}
if host_machine.cpu_family() == 'x86_64'
  instruction_sets += {
    'avx2': ['-DSX_LANES=4', '-mavx2', '-mfma'],
    'avx512': ['-DSX_LANES=8', '-mavx512f', '-mavx512dq', '-mfma'],
  }
endif
engine_variants = []
foreach name, flags : instruction_sets
  engine_variants += static_library('loops-' + name, loop_sources,
    c_args: ['-DSX_VARIANT=' + name, '-ffp-contract=fast', flags],
    include_directories: root_include,
    dependencies: engine_dependencies,
  )
endforeach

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
