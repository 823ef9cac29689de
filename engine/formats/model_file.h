/* Trained models as versioned JSON, exact to the bit, with their scaling and names. */
#pragma once

#include "engine/base/task.h"
#include "engine/pipeline/result.h"

#include <gio/gio.h>

/* The result must have a model. */
gboolean sx_model_save(const SxResult *result, GFile *file, SxTask *task, GError **error);

/* Sets `has_converged`, which users of the model should be told when it is false. */
const SxModel *sx_model_load(GFile *file, gboolean *has_converged, SxTask *task, GError **error);
