engine_sources += files(
  'auto.c',
  'basis.c',
  'coarse.c',
  'dual.c',
  'factor.c',
  'newton.c',
  'pairs.c',
  'pairwise.c',
  'planner.c',
  'round.c',
  'smo.c',
  'solver.c',
  'working_set.c',
)
loop_sources += files(
  'dual_loops.c',
  'factor_loops.c',
)
