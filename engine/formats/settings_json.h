/* Parameters and scaling, as documents and models keep them. */
#pragma once

#include "engine/formats/json.h"
#include "engine/pipeline/settings.h"

/* A choice's id, a flag, a number or "inf". */
json_t *sx_json_from_param(const SxParams *params, const SxParamSpec *spec);

json_t *sx_json_from_settings(const SxSettings *settings);

/* NULL after a fault. */
const SxSettings *sx_json_to_settings(const json_t *object, gsize n_features, GError **fault);
