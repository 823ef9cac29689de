/* The parts of a result's event, as sentences show them. */
#pragma once

#include "engine/pipeline/result.h"
#include "ui/text/number.h"

/* Its number on the canvas, from 1. */
static inline guint sx_text_event_point(const SxResult *result, guint index) {
  return sx_dataset_find(result->data, result->event.points[index]) + 1;
}

/* The caller frees it. */
static inline char *sx_text_event_number(const SxResult *result, const char *name) {
  return sx_text_number(sx_numbers_get(&result->event.numbers, name), 3);
}
