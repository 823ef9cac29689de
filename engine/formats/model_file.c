#include "engine/formats/model_file.h"

#include "engine/base/shared.h"
#include "engine/formats/export.h"
#include "engine/formats/predictor_json.h"
#include "engine/formats/settings_json.h"

#include <glib/gi18n-lib.h>

static const SxJsonFormat format = {"separatrix-model", 1,
                                    N_("The file is not a Separatrix model")};

gboolean sx_model_save(const SxResult *result, GFile *file, SxTask *task, GError **error) {
  const SxModel *model = result->model;
  json_t *labels = json_array();
  for (guint i = 0; i < model->predictor->n_classes; i++)
    json_array_append_new(labels, json_integer(model->labels[i]));
  g_autoptr(SxJson) root = sx_json_new(&format);
  json_object_update_new(root, json_pack("{ss so so so so so}", "status",
                                         sx_status_id(result->snapshot->status), "features",
                                         sx_json_from_strings(model->feature_names), "classes",
                                         sx_json_from_strings(model->class_names), "labels", labels,
                                         "settings", sx_json_from_settings(model->settings),
                                         "predictor", sx_json_from_predictor(model->predictor)));
  return sx_json_save(root, file, task, error);
}

const SxModel *sx_model_load(GFile *file, gboolean *has_converged, SxTask *task, GError **error) {
  g_autoptr(SxJson) root = sx_json_load(&format, file, task, error);
  if (!root)
    return NULL;
  GError *fault = NULL;
  *has_converged =
      g_str_equal(sx_json_get_string(root, "status", &fault), sx_status_id(SX_STATUS_CONVERGED));
  SxModel parts = {0};
  gsize n_names = 0;
  parts.feature_names =
      sx_json_get_strings(root, "features", SX_MAX_FEATURES, &parts.n_features, &fault);
  parts.class_names = sx_json_get_strings(root, "classes", SX_MAX_CLASSES, &n_names, &fault);

  json_t *labels = NULL;
  guint n_classes = sx_json_get_list(root, "labels", 2, n_names, &labels, &fault);
  for (guint i = 0; i < n_classes; i++) {
    const json_t *label = json_array_get(labels, i);
    sx_json_require(json_is_integer(label) && (guint64)json_integer_value(label) < n_names,
                    "labels", &fault);
    parts.labels[i] = json_integer_value(label);
  }
  parts.settings = sx_json_to_settings(json_object_get(root, "settings"), parts.n_features, &fault);
  parts.predictor =
      sx_json_to_predictor(json_object_get(root, "predictor"), parts.n_features, n_classes, &fault);

  sx_autoshared const SxModel *model = sx_model_new(&parts);
  if (!fault)
    return g_steal_pointer(&model);
  g_propagate_error(error, fault);
  return NULL;
}

const SxExporter sx_model_exporter = {"model", N_("Model for separatrix-cli predict"), "json",
                                      sx_export_needs_model, sx_model_save};
