/* What can be said of a linear perceptron's problem before its first step. */
#pragma once

#include "engine/model/snapshot.h"

#define SX_FAN_SIZE 24

/* Shared and immutable. Lines are w₁, w₂, b. */
typedef struct {
  const SxProblem *corners;
  double bound; /* Novikoff's, on the updates from zero; 0 where there is none */
  gboolean wants_fan, has_widest;
  double widest[3];
  guint n_solutions;
  double solutions[SX_FAN_SIZE][3];
} SxPerceptronStudy;

/* Takes a few milliseconds at most, beyond reading the points. The fan is found only if the
 * parameters ask for it too. */
const SxPerceptronStudy *sx_perceptron_study(const SxProblem *problem, gboolean with_bound,
                                             gboolean with_fan);

void sx_perceptron_study_describe(const SxPerceptronStudy *study, SxSnapshot *snapshot);
