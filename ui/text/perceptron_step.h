/* The sentences of the perceptrons' events. Callers free them. */
#pragma once

#include "engine/learners/perceptron.h"
#include "engine/pipeline/result.h"

char *sx_text_mistake(const SxResult *result);
char *sx_text_dual_mistake(const SxResult *result);
char *sx_text_gradient(const SxResult *result);
