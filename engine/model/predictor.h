/* What has been learned: a rule from points, as the learner sees them, to classes.
 * Shared and immutable. */
#pragma once

#include "engine/data/points.h"

typedef struct SxPredictor SxPredictor;

typedef struct {
  const char *id;
  /* f(x) for each point; only where there are two classes. */
  void (*score)(const SxPredictor *predictor, const SxPoints *points, double *scores);
  /* Only where there is no score to take the sign of. Asks `machines`, not its own. */
  void (*classify)(const SxPredictor *predictor, const SxPredictor *const *machines,
                   const SxPoints *points, guint8 *classes);
  gboolean jumps; /* the score is a staircase, so a picture shows classes, not contours */
} SxPredictorType;

struct SxPredictor {
  const SxPredictorType *type;
  guint n_classes;
  guint n_machines; /* the two-class predictors that a scheme combines, else zero */
  const SxPredictor *const *machines;
};

static inline gboolean sx_predictor_has_scores(const SxPredictor *predictor) {
  return predictor->type->score != NULL;
}

/* The one rule for ties: f = 0 is positive. */
static inline guint8 sx_class_of_score(double score) {
  return score >= 0;
}

void sx_predictor_score(const SxPredictor *predictor, const SxPoints *points, double *scores);
void sx_predictor_classify(const SxPredictor *predictor, const SxPoints *points, guint8 *classes);

/* The predictor's own rule, with quicker stand-ins for its machines. */
void sx_predictor_classify_with(const SxPredictor *predictor, const SxPredictor *const *machines,
                                const SxPoints *points, guint8 *classes);
