/* The solvers' steps as sentences, to follow "Step 14: ". Callers free them. */
#pragma once

#include "engine/pipeline/result.h"

char *sx_describe_pair(const SxResult *result);
char *sx_describe_chunk(const SxResult *result);
char *sx_describe_working_set(const SxResult *result);
char *sx_describe_batch(const SxResult *result);
char *sx_describe_closest_pair(const SxResult *result);
char *sx_describe_pivot(const SxResult *result);
char *sx_describe_taken_in(const SxResult *result);
