#include "engine/model/predictor.h"

void sx_predictor_score(const SxPredictor *predictor, const SxPoints *points, double *scores) {
  predictor->type->score(predictor, points, scores);
}

void sx_predictor_classify(const SxPredictor *predictor, const SxPoints *points, guint8 *classes) {
  sx_predictor_classify_with(predictor, predictor->machines, points, classes);
}

void sx_predictor_classify_with(const SxPredictor *predictor, const SxPredictor *const *machines,
                                const SxPoints *points, guint8 *classes) {
  if (!sx_predictor_has_scores(predictor)) {
    predictor->type->classify(predictor, machines, points, classes);
    return;
  }
  g_autofree double *scores = g_new(double, points->count);
  sx_predictor_score(predictor, points, scores);
  for (gsize i = 0; i < points->count; i++)
    classes[i] = sx_class_of_score(scores[i]);
}
