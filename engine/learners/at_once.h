/* The stepper of a learner that has no steps. */
#pragma once

#include "engine/model/stepper.h"

/* Takes over the reference to a finished snapshot. */
SxStepper *sx_at_once_new(const SxSnapshot *snapshot);
