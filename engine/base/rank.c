#include "engine/base/rank.h"

#include "engine/base/random.h"

/* Moves the values above `pivot`, or else below it, to the front without branching. */
static gsize keep_side(double *values, gsize count, double pivot, double sign) {
  gsize kept = 0;
  for (gsize i = 0; i < count; i++) {
    double value = values[kept] = values[i];
    kept += sign * value > sign * pivot;
  }
  return kept;
}

double sx_find_ranked(double *values, gsize count, gsize rank) {
  for (SxRandom random = {0};;) {
    /* Of a few values, the one whose own rank is nearest to that wanted, erring to the middle. */
    double few[7];
    for (gsize i = 0; i < G_N_ELEMENTS(few); i++) {
      double value = values[(sx_random_bits(&random) >> 32) * count >> 32];
      for (gsize k = 0; k < i; k++) {
        double larger = MAX(few[k], value);
        value = MIN(few[k], value);
        few[k] = larger;
      }
      few[i] = value;
    }
    double pivot = few[1 + 5 * rank / count], n_above = 0, n_below = 0;
#pragma omp simd reduction(+ : n_above, n_below)
    for (gsize i = 0; i < count; i++) {
      n_above += values[i] > pivot ? 1.0 : 0.0;
      n_below += values[i] < pivot ? 1.0 : 0.0;
    }
    gsize n_others = count - (gsize)n_below;
    if (rank >= (gsize)n_above && rank < n_others)
      return pivot;
    count = keep_side(values, count, pivot, rank < n_others ? 1 : -1);
    rank -= rank < n_others ? 0 : n_others;
  }
}
