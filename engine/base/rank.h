#pragma once

#include <glib.h>

/* The value that would stand at `rank` if `values` were sorted from the largest down, in time
 * proportional to their count. Overwrites them. */
double sx_find_ranked(double *values, gsize count, gsize rank);
