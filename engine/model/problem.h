/* What a stepper is asked to learn. Shared and immutable. */
#pragma once

#include "engine/base/params.h"
#include "engine/base/pool.h"
#include "engine/data/points.h"

typedef struct {
  const SxPoints *points;
  const guint8 *labels; /* 0…n_classes−1, each present; of two, 1 is positive */
  const guint32 *ids;   /* ascending; a warm start finds its points again by these */
  guint n_classes;
  SxParams params;
  SxPool *pool; /* borrowed; may be NULL */
} SxProblem;

/* Takes over the references in `parts`. */
const SxProblem *sx_problem_new(const SxProblem *parts);

/* The number of points in a class. */
gsize sx_problem_count(const SxProblem *problem, guint label);

static inline double sx_problem_sign(const SxProblem *problem, gsize point) {
  return problem->labels[point] ? 1 : -1;
}
