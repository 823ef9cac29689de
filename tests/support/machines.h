/* Random SVM problems, and what must hold of any snapshot of one. */
#pragma once

#include "engine/base/random.h"
#include "tests/support/fixtures.h"

/* Two unit Gaussian clouds whose centres are `distance` apart. Classes alternate. */
const SxDataset *sx_test_clouds(gsize count, gsize dimensions, double distance, SxRandom *random);

/* One of the generators' shapes, from a seed that `random` supplies. */
const SxDataset *sx_test_shape(const char *id, gsize count, double noise, SxRandom *random);

/* y·α for each point. The caller frees it. */
double *sx_test_coefficients(const SxSnapshot *snapshot);

/* The scores are the predictor's, and any multipliers are feasible and agree with both. */
void sx_assert_true_state(const SxSnapshot *snapshot);

/* A true state that has converged, and meets the KKT conditions on the oracle's kernel. */
void sx_assert_optimal(const SxSnapshot *snapshot);

/* Equal objectives, relative to their size, and equal scores. */
void sx_assert_same_fit(const SxSnapshot *one, const SxSnapshot *other, double tolerance);

/* A linear model that has converged to this w and b. */
void sx_assert_line(const SxSnapshot *snapshot, double w1, double w2, double bias);
