#include "engine/solvers/working_set.h"

#include "engine/base/rank.h"

#include <string.h>

/* From 0 to 1, and evenly spread over any run of points. */
static double scatter(gsize point) {
  return (guint32)(point * 2654435769U) * 0x1p-32;
}

static gsize take_best(const double *keys, const guint32 *points, gsize count, gsize wanted,
                       double *scratch, guint32 *taken) {
  if (count <= wanted) {
    memcpy(taken, points, count * sizeof *points);
    return count;
  }
  double least = sx_find_ranked(memcpy(scratch, keys, count * sizeof *keys), count, wanted - 1);
  gsize n_taken = 0;
  for (gsize i = 0; i < count && n_taken < wanted; i++) {
    taken[n_taken] = points[i];
    n_taken += keys[i] > least;
  }
  for (gsize i = 0; n_taken < wanted; i++)
    if (keys[i] == least)
      taken[n_taken++] = points[i];
  return n_taken;
}

gsize sx_working_set_choose(const SxDual *dual, const double *coefficients, const double *residuals,
                            const SxDualFigures *figures, gsize size, guint32 *indices) {
  gsize count = dual->count, n_taken = 0;
  g_autofree double *keys = g_new(double, 2 * count + 2);
  g_autofree guint32 *points = g_new(guint32, count + 1);
  gboolean free_fit = figures->n_free <= size * 7 / 8;
  /* Points often tie, as all do at the start, and then a sample of them serves best. */
  double blur = 1e-3 * figures->violation;
  for (guint group = 0; group < dual->n_groups; group++) {
    /* Those that would rise fill the arrays from the front, the others from the back. */
    gsize front = 0, back = count;
    double bias = figures->biases[group];
    for (gsize i = 0; i < count; i++) {
      gboolean can_rise = coefficients[i] < dual->upper[i];
      gboolean can_fall = coefficients[i] > dual->lower[i];
      if (dual->groups[i] != group)
        continue;
      if (G_UNLIKELY(can_rise == can_fall)) {
        if (can_rise && free_fit)
          indices[n_taken++] = i;
        if (!can_rise || free_fit)
          continue;
        can_rise = residuals[i] > bias;
      }
      keys[front] = residuals[i] + blur * scatter(i);
      keys[back] = -keys[front];
      points[front] = points[back] = i;
      front += can_rise;
      back -= !can_rise;
    }
    gsize share = (size - (free_fit ? figures->n_free : 0)) / dual->n_groups;
    gsize n_falling = count - back;
    gsize n_rising = take_best(keys, points, front, share - MIN(share / 2, n_falling),
                               keys + count + 1, indices + n_taken);
    n_taken += n_rising;
    n_taken += take_best(keys + back + 1, points + back + 1, n_falling, share - n_rising,
                         keys + count + 1, indices + n_taken);
  }
  return n_taken;
}
