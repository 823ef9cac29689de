#include "engine/pipeline/model.h"

#include "engine/base/shared.h"
#include "engine/model/expansion.h"

#define ROWS_PER_BLOCK 1024

static void clear_model(gpointer block) {
  const SxModel *model = block;
  sx_shared_unref(model->settings);
  sx_shared_unref(model->predictor);
  sx_shared_unref(model->feature_names);
  sx_shared_unref(model->class_names);
}

const SxModel *sx_model_new(const SxModel *parts) {
  SxModel *model = sx_shared_new(sizeof *model, clear_model);
  *model = *parts;
  return model;
}

typedef struct {
  const SxModel *model;
  const SxDataset *data;
  const guint32 *rows;
  gsize count;
  guint8 *labels;
  double *scores;
} Prediction;

static void predict_block(gsize block, gpointer data) {
  const Prediction *job = data;
  const SxPredictor *predictor = job->model->predictor;
  gsize first = block * ROWS_PER_BLOCK, count = MIN(job->count - first, ROWS_PER_BLOCK);
  guint32 rows[ROWS_PER_BLOCK];
  guint8 classes[ROWS_PER_BLOCK];
  for (gsize i = 0; i < count; i++)
    rows[i] = job->rows ? job->rows[first + i] : first + i;
  sx_autoshared const SxPoints *points =
      sx_scaling_apply(job->model->settings->scaling, job->data, rows, count);

  if (job->scores && sx_predictor_has_scores(predictor)) {
    double scores[ROWS_PER_BLOCK];
    sx_predictor_score(predictor, points, scores);
    for (gsize i = 0; i < count; i++) {
      job->scores[rows[i]] = scores[i];
      classes[i] = sx_class_of_score(scores[i]);
    }
  } else {
    sx_predictor_classify(predictor, points, classes);
  }
  for (gsize i = 0; i < count; i++)
    job->labels[rows[i]] = job->model->labels[classes[i]];
}

void sx_model_predict(const SxModel *model, const SxDataset *data, const guint32 *rows, gsize count,
                      SxPool *pool, guint8 *labels, double *scores) {
  sx_pool_for(pool, (count + ROWS_PER_BLOCK - 1) / ROWS_PER_BLOCK, predict_block,
              &(Prediction){model, data, rows, count, labels, scores});
}

gboolean sx_model_get_plane(const SxModel *model, double *w, double *b) {
  const SxExpansion *expansion = sx_expansion_of(model->predictor);
  if (!expansion || !sx_expansion_get_normal(expansion, w))
    return FALSE;
  *b = expansion->bias;
  for (gsize feature = 0; feature < model->n_features; feature++) {
    w[feature] *= sx_scaling_factor(model->settings->scaling, feature);
    *b -= w[feature] * sx_scaling_offset(model->settings->scaling, feature);
  }
  return TRUE;
}
