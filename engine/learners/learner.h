/* The learners, most of them of two classes. Each is an SxStepperType. */
#pragma once

#include "engine/model/stepper.h"

/* The registry. */
extern const SxParamSpec sx_learner_param;

extern const SxParamSpec sx_seed_param;

/* Whether the chosen learner must be wrapped in a multi-class scheme. */
gboolean sx_learner_needs_scheme(const SxParams *params, guint n_classes);

/* FALSE for a learner that is done as soon as it is created. */
gboolean sx_learner_takes_steps(const SxParams *params);
