/* A two-class predictor's scores at all crossings of some columns and lines in the plane, and what
 * else a picture can gain from knowing its kernel. Coordinates are the learner's. */
#pragma once

#include "engine/base/pool.h"
#include "engine/base/task.h"
#include "engine/data/bounds.h"
#include "engine/model/predictor.h"

typedef struct {
  const double *xs, *ys;
  guint columns, lines;
} SxGrid;

/* scores[line * grid->columns + column]. They mean nothing once `task` is cancelled. */
void sx_grid_score(const SxPredictor *predictor, const SxGrid *grid, SxPool *pool, SxTask *task,
                   double *scores);

/* A new reference to a predictor that agrees with this one inside `bounds`, and may be cheaper. */
const SxPredictor *sx_predictor_within(const SxPredictor *predictor, SxBounds bounds);

/* The σ of the bumps that the score is made of; infinite where it has none. */
double sx_predictor_bump_size(const SxPredictor *predictor);

/* The degree of the score as a polynomial, or G_MAXUINT. */
guint sx_predictor_degree(const SxPredictor *predictor);

/* Kernel values needed for one score. Zero means that the score is constant. */
gsize sx_predictor_cost(const SxPredictor *predictor);

/* About how much rounding adds to the score near a point. */
double sx_predictor_noise(const SxPredictor *predictor, double x, double y);
