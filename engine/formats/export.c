#include "engine/formats/export.h"

#include "engine/base/error.h"

#include <glib/gi18n-lib.h>

extern const SxExporter sx_csv_exporter, sx_libsvm_data_exporter, sx_scores_exporter,
    sx_model_exporter, sx_libsvm_model_exporter, sx_script_exporter;

const SxExporter *const sx_exports[] = {
    &sx_csv_exporter,
    &sx_libsvm_data_exporter,
    &sx_scores_exporter,
    &sx_model_exporter,
    &sx_libsvm_model_exporter,
    &sx_script_exporter,
    NULL,
};

const SxExporter *sx_export_find(const char *id) {
  const SxExporter *const *exporter = sx_exports;
  while (*exporter && !g_str_equal((*exporter)->id, id))
    exporter++;
  return *exporter;
}

gboolean sx_export_needs_points(const SxResult *result, GError **error) {
  if (result->data->n_rows == 0)
    g_set_error_literal(error, SX_ERROR, SX_ERROR_UNSUPPORTED, _("There are no points to export"));
  return result->data->n_rows > 0;
}

gboolean sx_export_needs_model(const SxResult *result, GError **error) {
  gboolean is_ready = result->model && result->snapshot->status != SX_STATUS_RUNNING;
  if (!is_ready)
    g_set_error_literal(error, SX_ERROR, SX_ERROR_UNSUPPORTED,
                        result->model ? _("Learning has not finished")
                                      : _("There is no model yet"));
  return is_ready;
}
