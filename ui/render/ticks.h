/* Round numbers along an axis. */
#pragma once

#include <glib.h>

typedef struct {
  double offset; /* a round number taken off every label when they would be long; often 0 */
  int power;     /* labels count in units of ten to this; often 0 */
  double step;
  gint64 first; /* in steps from the offset */
  guint count;
  int decimals;
} SxTicks;

/* Steps of 1, 2 or 5 times a power of ten, with at most `most_gaps` of them from low to high. */
SxTicks sx_ticks_choose(double low, double high, double most_gaps);

double sx_ticks_value(const SxTicks *ticks, guint index);

/* Callers free these. */
char *sx_ticks_label(const SxTicks *ticks, guint index);

/* What to put after the axis's name so that the labels read right: often nothing, or
 * " − 10⁹, in units of 0.001". */
char *sx_ticks_addition(const SxTicks *ticks);
