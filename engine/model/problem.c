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

gsize sx_problem_count(const SxProblem *problem, guint label) {
  gsize count = 0;
  for (gsize i = 0; i < problem->points->count; i++)
    count += problem->labels[i] == label;
  return count;
}
