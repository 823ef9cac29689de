/* The two-class learners. Each is an SxStepperType. */
#pragma once

#include "engine/model/stepper.h"

/* The registry. */
extern const SxParamSpec sx_learner_param;

extern const SxParamSpec sx_seed_param;
