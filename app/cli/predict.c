#include "app/cli/files.h"
#include "engine/base/shared.h"
#include "engine/formats/export.h"
#include "engine/formats/model_file.h"

#include <glib/gi18n-lib.h>

static const SxModel *read_model(SxRequest *request, const char *path, GError **error) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  gboolean has_converged = FALSE;
  const SxModel *model = sx_model_load(file, &has_converged, NULL, error);
  sx_name_file_in_error(path, error);
  if (model && !has_converged)
    sx_request_warn(request, _("%s: The model had not converged when it was saved."), path);
  return model;
}

static char *predict_all(const SxModel *model, const SxDataset *data, GError **error) {
  g_autoptr(SxProgress) progress = sx_progress_new(_("Predicting"));
  g_autoptr(SxPool) pool = sx_pool_new(0);
  g_autofree guint8 *labels = g_new(guint8, data->n_rows);
  g_autofree double *scores =
      sx_predictor_has_scores(model->predictor) ? g_new(double, data->n_rows) : NULL;
  sx_model_predict(model, data, NULL, data->n_rows, pool, labels, scores);
  return sx_export_scores(data, model->class_names, labels, scores, error);
}

static SxExit predict(SxRequest *request, GError **error) {
  sx_autoshared const SxModel *model = read_model(request, request->operands[0], error);
  sx_autoshared const SxImport *queries =
      model ? sx_read_queries(request, request->operands[1], model, error) : NULL;
  g_autofree char *text = queries ? predict_all(model, queries->data, error) : NULL;
  if (!text)
    return SX_EXIT_BAD_INPUT;
  sx_console_print(text);
  return SX_EXIT_DONE;
}

const SxCommand sx_predict_command = {
    .name = "predict",
    .operands = "MODEL DATA",
    .n_operands = 2,
    .summary = N_("Print a label and score for each row, as CSV"),
    .options = SX_TAKES_READING,
    .run = predict,
};
