/* The predictor that lets the k nearest of its points vote. Of equally distant points the earlier
 * is nearer. With two classes f(x) is the mean y of the voters. With more, a tie goes to the class
 * with the nearest voter. */
#pragma once

#include "engine/model/predictor.h"

#define SX_MAX_NEIGHBOURS 100

typedef struct {
  SxPredictor predictor;
  const SxPoints *points;
  const guint8 *labels;
  guint k; /* no more than there are points */
} SxNeighbours;

/* Adds references to `points` and `labels`. */
const SxPredictor *sx_neighbours_new(const SxPoints *points, const guint8 *labels, guint n_classes,
                                     guint k);

/* NULL for another kind of predictor. */
const SxNeighbours *sx_neighbours_of(const SxPredictor *predictor);
