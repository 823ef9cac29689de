#include "engine/pipeline/result.h"

#include "engine/base/shared.h"
#include "engine/model/expansion.h"
#include "engine/pipeline/setup.h"

#include <math.h>
#include <string.h>

static void clear_result(gpointer block) {
  const SxResult *result = block;
  gconstpointer owned[] = {result->data,   result->settings, result->first_twin, result->failure,
                           result->model,  result->snapshot, result->predicted,  result->scores,
                           result->alphas, result->support,  result->sizes,      result->opacities};
  for (gsize i = 0; i < G_N_ELEMENTS(owned); i++)
    sx_shared_unref(owned[i]);
}

/* One of the snapshot's arrays, by row instead of by training point. */
static double *spread_over_rows(const SxSetup *setup, const double *values) {
  if (!values)
    return NULL;
  double *by_row = sx_shared_array(double, setup->data->n_rows);
  for (gsize i = 0; i < setup->n_train; i++)
    by_row[setup->rows[i]] = values[i];
  return by_row;
}

static double *spread_scale(const SxSetup *setup, const SxSnapshot *snapshot,
                            const SxMarkScale *scale) {
  return scale ? spread_over_rows(setup, sx_snapshot_array(snapshot, scale->array)) : NULL;
}

static void predict_rows(SxResult *result, const SxSetup *setup) {
  const SxDataset *data = setup->data;
  guint8 *predicted = sx_shared_array(guint8, data->n_rows);
  double *scores = spread_over_rows(setup, sx_snapshot_array(result->snapshot, SX_SCORES));
  gsize n_known = scores ? setup->n_train : 0;
  for (gsize i = 0; i < n_known; i++)
    predicted[setup->rows[i]] = setup->labels[sx_class_of_score(scores[setup->rows[i]])];
  if (!scores && sx_predictor_has_scores(result->model->predictor))
    scores = sx_shared_array(double, data->n_rows);
  sx_model_predict(result->model, data, setup->rows + n_known, data->n_rows - n_known,
                   setup->problem->pool, predicted, scores);

  gsize correct[2] = {0};
  for (gsize row = 0; row < data->n_rows; row++)
    correct[data->is_test[row]] += predicted[row] == data->labels[row];
  result->train_correct = correct[0];
  result->test_correct = correct[1];
  result->predicted = predicted;
  result->scores = scores;
}

static void find_support(SxResult *result, const SxSetup *setup) {
  const double *roles = sx_snapshot_array(result->snapshot, SX_SUPPORT);
  if (!roles)
    return;
  guint8 *support = sx_shared_array(guint8, setup->data->n_rows);
  for (gsize i = 0; i < setup->n_train; i++) {
    support[setup->rows[i]] = (guint8)roles[i];
    result->n_free += roles[i] == SX_SUPPORT_FREE;
    result->n_bounded += roles[i] == SX_SUPPORT_BOUNDED;
  }
  result->support = support;
}

static const SxModel *make_model(const SxSetup *setup, const SxPredictor *predictor) {
  SxModel parts = {
      .settings = sx_shared_ref(setup->settings),
      .predictor = sx_shared_ref(predictor),
      .n_features = setup->data->n_features,
      .feature_names = sx_shared_ref(setup->data->feature_names),
      .class_names = sx_shared_ref(setup->data->class_names),
  };
  memcpy(parts.labels, setup->labels, sizeof parts.labels);
  return sx_model_new(&parts);
}

SxResult *sx_result_new(const SxSetup *setup, const SxSnapshot *snapshot, const char *failure) {
  SxResult *result = sx_shared_new(sizeof *result, clear_result);
  *result = (SxResult){
      .data = sx_shared_ref(setup->data),
      .settings = sx_shared_ref(setup->settings),
      .n_train = setup->n_train,
      .n_test = setup->n_test,
      .first_twin = sx_shared_ref(setup->first_twin),
      .notices = setup->has_contradictions ? SX_NOTICE_CONTRADICTIONS : 0,
      .failure = sx_shared_ref(failure),
  };
  if (!snapshot) {
    result->outcome = failure                 ? SX_OUTCOME_FAILED
                      : setup->n_classes == 0 ? SX_OUTCOME_NO_POINTS
                                              : SX_OUTCOME_ONE_CLASS;
    return result;
  }
  result->snapshot = sx_shared_ref(snapshot);
  result->notices |= snapshot->notices;
  result->stand_in = setup->stand_in;
  result->model = make_model(setup, snapshot->predictor);
  result->alphas = spread_over_rows(setup, sx_snapshot_array(snapshot, SX_ALPHAS));
  result->sizes = spread_scale(setup, snapshot, snapshot->sizes);
  result->opacities = spread_scale(setup, snapshot, snapshot->opacities);
  predict_rows(result, setup);
  find_support(result, setup);
  return result;
}

int sx_result_sign(const SxResult *result, guint label) {
  if (!result->model || result->model->predictor->n_classes != 2)
    return 0;
  return (label == result->model->labels[1]) - (label == result->model->labels[0]);
}

double sx_result_slack(const SxResult *result, gsize row) {
  if (!result->scores || result->data->is_test[row] ||
      !sx_numbers_has(&result->snapshot->scalars, SX_MARGIN_LEVEL))
    return 0;
  /* At the optimum only points at their bound have slack; the others' is the solver's tolerance. */
  if (result->snapshot->status == SX_STATUS_CONVERGED && result->support &&
      !(result->notices & (SX_NOTICE_APPROXIMATE | SX_NOTICE_SQUARED_SLACK)) &&
      result->support[row] != SX_SUPPORT_BOUNDED)
    return 0;
  double level = sx_numbers_get(&result->snapshot->scalars, SX_MARGIN_LEVEL);
  double shortfall =
      level - sx_result_sign(result, result->data->labels[row]) * result->scores[row];
  return result->notices & SX_NOTICE_RESIDUALS ? shortfall : MAX(0, shortfall);
}

double sx_result_norm(const SxResult *result) {
  const SxNumbers *scalars = &result->snapshot->scalars;
  if (sx_numbers_get(scalars, SX_MARGIN_WIDTH) > 0)
    return 2 * sx_numbers_get(scalars, SX_MARGIN_LEVEL) / sx_numbers_get(scalars, SX_MARGIN_WIDTH);
  const SxExpansion *expansion = sx_expansion_of(result->model->predictor);
  g_autofree double *w = g_new0(double, result->model->n_features);
  double norm = 0;
  if (expansion && sx_expansion_get_normal(expansion, w))
    for (gsize feature = 0; feature < result->model->n_features; feature++)
      norm = hypot(norm, w[feature]);
  return norm;
}
