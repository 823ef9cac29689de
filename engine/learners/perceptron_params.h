/* The perceptrons' parameters, and where they start. */
#pragma once

#include "engine/base/random.h"
#include "engine/model/problem.h"

extern const SxParamSpec sx_perceptron_rate_param, sx_perceptron_order_param,
    sx_perceptron_start_param, sx_many_solutions_param, sx_perceptron_steps_param;

/* All five. */
extern const SxParamSpec *const sx_perceptron_line_params[];

gboolean sx_perceptron_shuffles(const SxParams *params);

/* A typed start has two weights, and so suits only the plane. */
gboolean sx_perceptron_check_start(const SxProblem *problem, GError **error);

/* Fills w and then b, and returns whether all are zero. */
gboolean sx_perceptron_start(const SxParams *params, SxRandom *random, gsize dimensions,
                             double *line);

/* Turns `params` into those of a run with a random start and order. */
void sx_perceptron_randomise(SxParams *params, guint32 seed);
