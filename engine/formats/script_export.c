/* A Python script that fits the same model with scikit-learn. Its points stand at its end. */
#include "engine/base/error.h"
#include "engine/formats/export.h"
#include "engine/formats/json.h"
#include "engine/formats/writing.h"
#include "engine/learners/class_weights.h"
#include "engine/learners/learner.h"
#include "engine/model/expansion.h"
#include "engine/multiclass/voting.h"

#include <glib/gi18n-lib.h>

typedef struct {
  const char *learner;
  const char *import;
  gboolean (*applies)(const SxResult *result);
  void (*append_estimator)(GString *text, const SxResult *result);
} Counterpart;

static double param(const SxResult *result, const char *id) {
  const SxParams *params = &result->settings->params;
  SxParamList list = sx_params_list(params, (const SxParamSpec *[]){&sx_learner_param, NULL});
  return sx_params_get(params, sx_param_list_find(&list, id));
}

static void append_argument(GString *text, const char *prefix, double value) {
  sx_append_number(g_string_append(text, prefix), value);
}

/* At its limit, ν gives scikit-learn no finite model. */
static gboolean is_below_limit(const SxResult *result) {
  SxParamList list = sx_settings_list(&result->settings->params, 2);
  return param(result, "nu") <
         (1 - 1e-9) * sx_settings_find_limit(sx_param_list_find(&list, "nu"), result->data);
}

static gboolean votes_like_libsvm(const SxResult *result) {
  const SxPredictor *predictor = result->model->predictor;
  return predictor->n_machines == 0 || sx_predictor_is_voting(predictor);
}

static gboolean nu_svc_applies(const SxResult *result) {
  return votes_like_libsvm(result) && result->snapshot->status == SX_STATUS_CONVERGED &&
         is_below_limit(result);
}

static gboolean is_weighted(const SxResult *result) {
  return param(result, sx_class_weight_param.id) != 0;
}

/* scikit-learn balances all classes at once, not pair by pair. */
static gboolean svc_applies(const SxResult *result) {
  return param(result, "C") < G_MAXDOUBLE && votes_like_libsvm(result) &&
         !(is_weighted(result) && result->model->predictor->n_machines > 0);
}

static void append_kernel_onwards(GString *text, const SxResult *result, double tolerance) {
  SxKernel kernel = sx_kernel_from_params(&result->settings->params);
  SxKernelCapabilities kind = kernel.type->capabilities;
  g_string_append_printf(text, ", kernel=\"%s\"", kernel.type->about.id);
  if (!(kind & SX_KERNEL_IS_DOT)) {
    append_argument(text, ", gamma=", kernel.gamma);
    if (kind & SX_KERNEL_POLYNOMIAL)
      append_argument(text, ", degree=", kernel.degree);
    if (!(kind & SX_KERNEL_OF_DISTANCE))
      append_argument(text, ", coef0=", kernel.coef0);
  }
  append_argument(text, ", tol=", tolerance);
  g_string_append(text, result->model->predictor->n_machines > 0 ? ", break_ties=True)" : ")");
}

static void append_svc(GString *text, const SxResult *result) {
  append_argument(text, "SVC(C=", param(result, "C"));
  if (is_weighted(result)) {
    double weights[2];
    sx_class_weights_find(result->snapshot->problem, weights);
    append_argument(text, ", class_weight={0: ", weights[0]);
    append_argument(text, ", 1: ", weights[1]);
    g_string_append_c(text, '}');
  }
  append_kernel_onwards(text, result, param(result, "tol"));
}

/* Its tolerance is that of f before the division by ρ, with multipliers up to 1. */
static void append_nu_svc(GString *text, const SxResult *result) {
  const SxSnapshot *whole = result->snapshot;
  double cost = MAX(1, sx_numbers_get(&whole->scalars, SX_EQUIVALENT_COST));
  for (guint i = 0; i < whole->n_parts; i++)
    cost = MAX(cost, sx_numbers_get(&whole->parts[i]->scalars, SX_EQUIVALENT_COST));
  append_argument(text, "NuSVC(nu=", param(result, "nu"));
  append_kernel_onwards(text, result, param(result, "tol") / cost);
}

/* scikit-learn shuffles in its own way, stops only between epochs, and is one-vs-rest. */
static gboolean perceptron_applies(const SxResult *result) {
  return param(result, "order") == 0 && param(result, "start") == 0 &&
         result->snapshot->status == SX_STATUS_CONVERGED &&
         result->model->predictor->n_machines == 0;
}

static void append_perceptron(GString *text, const SxResult *result) {
  append_argument(text, "Perceptron(eta0=", param(result, "rate"));
  append_argument(text, ", max_iter=", sx_numbers_get(&result->snapshot->scalars, SX_EPOCHS));
  g_string_append(text, ", tol=None, shuffle=False)");
}

/* scikit-learn gives a tied vote to the first class, so there must be no ties. */
static gboolean knn_applies(const SxResult *result) {
  guint k = (guint)param(result, "k");
  return k <= result->n_train && (k == 1 || (k % 2 == 1 && result->scores));
}

static void append_knn(GString *text, const SxResult *result) {
  g_string_append_printf(text, "KNeighborsClassifier(n_neighbors=%u)", (guint)param(result, "k"));
}

static gboolean means_differ(const SxResult *result) {
  return !(result->notices & SX_NOTICE_FLAT);
}

static void append_nearest_mean(GString *text, const SxResult *result) {
  g_string_append(text, "NearestCentroid()");
}

static const Counterpart counterparts[] = {
    {"c-svm", "svm import SVC", svc_applies, append_svc},
    {"nu-svm", "svm import NuSVC", nu_svc_applies, append_nu_svc},
    {"perceptron", "linear_model import Perceptron", perceptron_applies, append_perceptron},
    {"nearest-mean", "neighbors import NearestCentroid", means_differ, append_nearest_mean},
    {"knn", "neighbors import KNeighborsClassifier", knn_applies, append_knn},
};

static const Counterpart *find_counterpart(const SxResult *result, GError **error) {
  const SxDescriptor *learner = sx_params_get_choice(&result->settings->params, &sx_learner_param);
  for (gsize i = 0; i < G_N_ELEMENTS(counterparts); i++)
    if (g_str_equal(counterparts[i].learner, learner->id) && counterparts[i].applies(result))
      return &counterparts[i];
  g_set_error(error, SX_ERROR, SX_ERROR_UNSUPPORTED,
              _("scikit-learn cannot repeat this run of “%s”"), learner->id);
  return NULL;
}

static gboolean applies(const SxResult *result, GError **error) {
  return sx_export_needs_model(result, error) && find_counterpart(result, error);
}

/* The model's classes come first, in its order, so that f has the same sign in both programs. */
static guint rank_of(const SxModel *model, guint label) {
  guint n_trained = model->predictor->n_classes, n_before = 0;
  for (guint i = 0; i < n_trained; i++) {
    if (model->labels[i] == label)
      return i;
    n_before += model->labels[i] < label;
  }
  return n_trained + label - n_before;
}

/* A JSON list of strings is a Python one too, whatever the strings hold. */
static void append_names(GString *text, const char *variable, const char *const *names) {
  g_autoptr(SxJson) list = sx_json_from_strings(names);
  char *literal = json_dumps(list, 0);
  g_string_append_printf(text, "%s = %s\n", variable, literal);
  free(literal);
}

static void append_list(GString *text, const char *prefix, const double *values, gsize count) {
  for (gsize i = 0; i < count; i++)
    append_argument(text, i > 0 ? ", " : prefix, values[i]);
  g_string_append_c(text, ']');
}

static void append_program(GString *text, const SxResult *result) {
  const SxScaling *scaling = result->settings->scaling;
  g_string_append(text,
                  "\n\ndef fit(rows):\n"
                  "    table = np.loadtxt(rows.splitlines(), ndmin=2)\n"
                  "    X, y, test = table[:, :-2], table[:, -2].astype(int), table[:, -1] == 1\n");
  if (scaling) {
    append_list(text, "    X = (X - [", scaling->offsets, scaling->n_features);
    append_list(text, ") * [", scaling->factors, scaling->n_features);
    g_string_append_printf(text, "  # %s scaling\n", sx_scale_param.choices[scaling->method]->id);
  }
  find_counterpart(result, NULL)->append_estimator(g_string_append(text, "    model = "), result);
  g_string_append(text, "\n    model.fit(X[~test], y[~test])\n"
                        "    print(\"Training accuracy:\", model.score(X[~test], y[~test]))\n"
                        "    if test.any():\n"
                        "        print(\"Test accuracy:\", model.score(X[test], y[test]))\n"
                        "    return model, X, y\n\n\n"
                        "# Each row: the features, an index into CLASSES, and 1 for a test point.\n"
                        "model, X, y = fit(\"\"\"\\\n");
}

static void append_row(GString *text, gsize row, gconstpointer data) {
  const SxResult *result = data;
  for (gsize feature = 0; feature < result->data->n_features; feature++)
    append_argument(text, feature > 0 ? " " : "", sx_dataset_feature(result->data, feature)[row]);
  g_string_append_printf(text, " %u %u\n", rank_of(result->model, result->data->labels[row]),
                         result->data->is_test[row]);
}

static gboolean write_script(const SxResult *result, GFile *file, SxTask *task, GError **error) {
  const SxDataset *data = result->data;
  const char *classes[SX_MAX_CLASSES + 1] = {0};
  for (guint label = 0; label < data->n_classes; label++)
    classes[rank_of(result->model, label)] = data->class_names[label];

  g_autoptr(GString) head = g_string_new(NULL);
  g_string_printf(head,
                  "\"\"\"Repeats a fit made in Separatrix, where it ended as \"%s\" with\n"
                  "%zu of %zu training points right.\"\"\"\n"
                  "import numpy as np\nfrom sklearn.%s\n\n",
                  sx_status_id(result->snapshot->status), result->train_correct, result->n_train,
                  find_counterpart(result, NULL)->import);
  append_names(head, "FEATURES", data->feature_names);
  append_names(head, "CLASSES", classes);
  append_program(head, result);
  return sx_write_lines(&(SxLines){head->str, data->n_rows, append_row, result, "\"\"\")\n"}, file,
                        task, error);
}

const SxExporter sx_script_exporter = {"scikit-learn", N_("Script for scikit-learn"), "py", applies,
                                       write_script};
