# LIBSVM is the oracle here and the baseline in benchmarks; the programs never link it.
libsvm = cc.find_library('svm', has_headers: 'libsvm/svm.h')

test_environment = environment({
  'LC_ALL': 'C.UTF-8',
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  # The desktop's GIO modules leak as they load.
  'GIO_MODULE_DIR': meson.current_build_dir() / 'no-modules',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  'TSAN_OPTIONS': 'halt_on_error=1',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
})

subdir('support')

# Each folder lists its programs as {'sources': …}, with 'name' and optionally 'dependencies',
# 'depends', 'suite' and 'each_vectors', which runs it once for each instruction set.
test_programs = []
foreach folder : ['base', 'data', 'kernels', 'model', 'solvers', 'learners', 'multiclass',
                  'pipeline', 'document', 'formats', 'session', 'text', 'render', 'cli', 'gui']
  subdir(folder)
endforeach

foreach program : test_programs
  binary = executable('test-' + program['name'], program['sources'],
    dependencies: [test_support, program.get('dependencies', [])])
  # A set that the processor lacks gives way to the widest that it has.
  runs = program.get('each_vectors', false) ? instruction_sets.keys() : ['']
  foreach vectors : runs
    run_environment = test_environment
    if vectors != ''
      run_environment.set('SEPARATRIX_VECTORS', vectors)
    endif
    test(program['name'] + (vectors == '' ? '' : '-' + vectors), binary,
      env: run_environment,
      depends: program.get('depends', []),
      suite: program.get('suite', []),
      protocol: 'tap',
      timeout: 240,
    )
  endforeach
endforeach

subdir('bench')
