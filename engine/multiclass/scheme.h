/* Schemes wrap any two-class learner and step like one. Each is an SxStepperType. */
#pragma once

#include "engine/model/stepper.h"

/* The registry. */
extern const SxParamSpec sx_multiclass_param;
