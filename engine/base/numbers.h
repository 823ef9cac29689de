/* A few named numbers: a snapshot's figures, or those of one step. Names are static strings. */
#pragma once

#include <glib.h>

#define SX_MAX_NUMBERS 20

typedef struct {
  guint count;
  struct {
    const char *name;
    double value;
  } entries[SX_MAX_NUMBERS];
} SxNumbers;

void sx_numbers_set(SxNumbers *numbers, const char *name, double value);
gboolean sx_numbers_has(const SxNumbers *numbers, const char *name);

/* Zero where the name is absent. */
double sx_numbers_get(const SxNumbers *numbers, const char *name);
