/* Seeded numbers (SplitMix64). The state is a plain value, so copying a stepper copies its luck. */
#pragma once

#include <glib.h>

typedef struct {
  guint64 state;
} SxRandom;

guint64 sx_random_bits(SxRandom *random);
double sx_random_uniform(SxRandom *random, double low, double high);
double sx_random_normal(SxRandom *random);
gsize sx_random_below(SxRandom *random, gsize limit);
void sx_random_shuffle(SxRandom *random, guint32 *items, gsize count);
