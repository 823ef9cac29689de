/* A trained classifier in the user's units and class names. Shared and immutable. */
#pragma once

#include "engine/base/pool.h"
#include "engine/model/predictor.h"
#include "engine/pipeline/settings.h"

typedef struct {
  const SxSettings *settings;
  const SxPredictor *predictor;
  gsize n_features;
  const char *const *feature_names;
  const char *const *class_names;
  /* From the predictor's classes to indices into class_names. Of two, labels[1] is positive. */
  guint8 labels[SX_MAX_CLASSES];
} SxModel;

/* Takes over the references in `parts`. */
const SxModel *sx_model_new(const SxModel *parts);

/* For the given rows, or with NULL `rows` the first `count`, sets labels[row] and, where `scores`
 * is not NULL and the predictor has them, scores[row]. */
void sx_model_predict(const SxModel *model, const SxDataset *data, const guint32 *rows, gsize count,
                      SxPool *pool, guint8 *labels, double *scores);

/* Where f(x) = w·x + b, fills both in the user's units and returns TRUE. */
gboolean sx_model_get_plane(const SxModel *model, double *w, double *b);
