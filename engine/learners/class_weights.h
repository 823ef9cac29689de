/* Makes the violations of one class dearer than those of the other. */
#pragma once

#include "engine/model/problem.h"

extern const SxParamSpec sx_class_weight_param;

/* The factor of C for class 0 and class 1 of a two-class problem. */
void sx_class_weights_find(const SxProblem *problem, double weights[2]);
