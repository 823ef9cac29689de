#include "engine/model/problem.h"

#include "engine/base/shared.h"

static void clear_problem(gpointer block) {
  const SxProblem *problem = block;
  sx_shared_unref(problem->points);
  sx_shared_unref(problem->labels);
  sx_shared_unref(problem->ids);
}

const SxProblem *sx_problem_new(const SxProblem *parts) {
  SxProblem *problem = sx_shared_new(sizeof *problem, clear_problem);
  *problem = *parts;
  return problem;
}
