/* Predictors as JSON. A new kind of predictor adds one entry to the table in the .c file. */
#pragma once

#include "engine/formats/json.h"
#include "engine/model/predictor.h"

json_t *sx_json_from_predictor(const SxPredictor *predictor);

/* It must take `dimensions` coordinates and tell `n_classes` apart. NULL after a fault. */
const SxPredictor *sx_json_to_predictor(const json_t *object, gsize dimensions, guint n_classes,
                                        GError **fault);
