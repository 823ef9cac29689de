/* Points and SVMs in LIBSVM's formats. Neither has room for scaling, class names or test rows, so
 * those go into files beside them. */
#include "engine/base/error.h"
#include "engine/formats/export.h"
#include "engine/formats/writing.h"
#include "engine/learners/learner.h"
#include "engine/model/expansion.h"
#include "engine/multiclass/scheme.h"
#include "engine/multiclass/voting.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define TRAIN_SUFFIX ".train-data"
#define TEST_SUFFIX ".test-data"
#define LABELS_SUFFIX ".label-map"

typedef struct {
  const SxDataset *data;
  const SxScaling *scaling;
  int codes[SX_MAX_CLASSES];
  gboolean is_coded; /* the codes are not the classes' own names */
  guint8 is_test;    /* which rows are being written */
} Rows;

/* LIBSVM cuts labels down to int, which would merge 1.2 with 1.7. */
static Rows rows_of(const SxDataset *data, const SxScaling *scaling) {
  Rows rows = {data, scaling};
  for (guint label = 0; label < data->n_classes && !rows.is_coded; label++) {
    double number = 0;
    rows.is_coded = !sx_class_name_as_number(data->class_names[label], &number) ||
                    number != floor(number) || fabs(number) > G_MAXINT;
    rows.codes[label] = rows.is_coded ? 0 : (int)number;
  }
  for (guint label = 0; label < data->n_classes && rows.is_coded; label++)
    rows.codes[label] = (int)label + 1;
  return rows;
}

/* The last feature is written even when zero, so that the file keeps its width. */
static void append_pair(GString *text, gsize feature, gsize n_features, double value) {
  if (value == 0 && feature + 1 < n_features)
    return;
  g_string_append_printf(text, " %zu:", feature + 1);
  sx_append_number(text, value);
}

static void append_row(GString *text, gsize row, gconstpointer data) {
  const Rows *rows = data;
  if (rows->data->is_test[row] != rows->is_test)
    return;
  g_string_append_printf(text, "%d", rows->codes[rows->data->labels[row]]);
  for (gsize i = 0; i < rows->data->n_features; i++)
    append_pair(text, i, rows->data->n_features,
                (sx_dataset_feature(rows->data, i)[row] - sx_scaling_offset(rows->scaling, i)) *
                    sx_scaling_factor(rows->scaling, i));
  g_string_append_c(text, '\n');
}

static gboolean write_rows(Rows rows, guint8 is_test, GFile *file, SxTask *task, GError **error) {
  rows.is_test = is_test;
  return sx_write_lines(&(SxLines){"", rows.data->n_rows, append_row, &rows}, file, task, error);
}

static void append_code(GString *text, gsize label, gconstpointer data) {
  const Rows *rows = data;
  g_string_append_printf(text, "%d,", rows->codes[label]);
  sx_append_cell(text, rows->data->class_names[label]);
  g_string_append_c(text, '\n');
}

/* One left by an earlier export of the same name would seem to belong to this one. */
static gboolean remove_stale(GFile *file, SxTask *task, GError **error) {
  return sx_task_report(task, 0, error) &&
         (!g_file_query_exists(file, NULL) || g_file_delete(file, NULL, error));
}

static gboolean write_companions(Rows rows, gboolean has_tests, GFile *file, SxTask *task,
                                 GError **error) {
  g_autoptr(GFile) tests = sx_file_beside(file, TEST_SUFFIX);
  g_autoptr(GFile) labels = sx_file_beside(file, LABELS_SUFFIX);
  SxLines map = {"label,class\n", rows.data->n_classes, append_code, &rows};
  return (has_tests ? write_rows(rows, TRUE, tests, task, error)
                    : remove_stale(tests, task, error)) &&
         (rows.is_coded ? sx_write_lines(&map, labels, task, error)
                        : remove_stale(labels, task, error));
}

static gboolean write_data(const SxResult *result, GFile *file, SxTask *task, GError **error) {
  Rows rows = rows_of(result->data, NULL);
  return write_companions(rows, result->n_train > 0 && result->n_test > 0, file, task, error) &&
         write_rows(rows, result->n_train == 0, file, task, error);
}

const SxExporter sx_libsvm_data_exporter = {
    "libsvm-data", N_("Points for LIBSVM"),
    "libsvm",      sx_export_needs_points,
    write_data,    (const char *const[]){TEST_SUFFIX, LABELS_SUFFIX, NULL},
};

static const SxSnapshot *machine_of(const SxSnapshot *whole, guint one, guint other) {
  return whole->n_parts == 0 ? whole
                             : whole->parts[sx_voting_machine(MIN(one, other), MAX(one, other))];
}

static const char *libsvm_kernel_name(const SxKernel *kernel) {
  static const char *const names[][2] = {
      {"linear", "linear"}, {"poly", "polynomial"}, {"rbf", "rbf"}, {"sigmoid", "sigmoid"}};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    if (g_str_equal(kernel->type->about.id, names[i][0]))
      return names[i][1];
  return NULL;
}

static gboolean is_svm(const SxResult *result, GError **error) {
  if (!sx_export_needs_model(result, error))
    return FALSE;
  const SxPredictor *predictor = result->model->predictor;
  const SxSnapshot *machine = predictor->n_machines == 0 || sx_predictor_is_voting(predictor)
                                  ? machine_of(result->snapshot, 0, 1)
                                  : NULL;
  const SxExpansion *expansion = machine ? sx_expansion_of(machine->predictor) : NULL;
  if (expansion && libsvm_kernel_name(&expansion->kernel) &&
      (sx_snapshot_array(machine, SX_SUPPORT) || sx_snapshot_array(machine, SX_SHARES)))
    return TRUE;
  const SxDescriptor *other = sx_params_get_choice(
      &result->settings->params, machine ? &sx_learner_param : &sx_multiclass_param);
  g_set_error(error, SX_ERROR, SX_ERROR_UNSUPPORTED,
              _("A LIBSVM model holds two-class and one-vs-one SVMs only, not “%s”"), other->id);
  return FALSE;
}

static int compare_ids(gconstpointer one, gconstpointer other) {
  guint32 a = *(const guint32 *)one, b = *(const guint32 *)other;
  return (a > b) - (a < b);
}

static double alpha_in(const SxSnapshot *machine, guint32 id) {
  const SxProblem *problem = machine->problem;
  const guint32 *found = bsearch(&id, problem->ids, problem->points->count, sizeof id, compare_ids);
  const double *shares = sx_snapshot_array(machine, SX_SHARES);
  const double *alphas = shares ? shares : sx_snapshot_array(machine, SX_ALPHAS);
  return alphas && !(machine->notices & SX_NOTICE_FLAT) ? alphas[found - problem->ids] : 0;
}

typedef struct {
  const SxSnapshot *snapshot;
  GArray *points; /* the support vectors, class by class */
} Vectors;

/* LIBSVM votes for the earlier class of a pair when its own decision value is above zero. That
 * value is −f, so the classes keep their order and f = 0 goes the same way in both programs. */
static void append_vector(GString *text, gsize index, gconstpointer data) {
  const Vectors *vectors = data;
  const SxProblem *problem = vectors->snapshot->problem;
  gsize point = g_array_index(vectors->points, gsize, index);
  guint own = problem->labels[point];
  for (guint other = 0; other < problem->n_classes; other++) {
    if (other == own)
      continue;
    double alpha = alpha_in(machine_of(vectors->snapshot, own, other), problem->ids[point]);
    g_string_append(text, text->len > 0 ? " " : "");
    sx_append_number(text, own < other || alpha == 0 ? alpha : -alpha);
  }
  const SxPoints *points = problem->points;
  for (gsize feature = 0; feature < points->dimensions; feature++)
    append_pair(text, feature, points->dimensions, sx_points_feature(points, feature)[point]);
  g_string_append_c(text, '\n');
}

/* Returns the header's line that counts them by class. */
static char *collect_vectors(const Vectors *vectors) {
  const SxProblem *problem = vectors->snapshot->problem;
  const double *roles = sx_snapshot_array(vectors->snapshot, SX_SUPPORT);
  gboolean all_count = sx_snapshot_array(machine_of(vectors->snapshot, 0, 1), SX_SHARES) != NULL;
  GString *line = g_string_new("nr_sv");
  for (guint label = 0; label < problem->n_classes; label++) {
    guint before = vectors->points->len;
    for (gsize point = 0; point < problem->points->count; point++)
      if (problem->labels[point] == label && (all_count || roles[point] != SX_SUPPORT_NONE))
        g_array_append_val(vectors->points, point);
    g_string_append_printf(line, " %u", vectors->points->len - before);
  }
  return g_string_free(line, FALSE);
}

static void append_kernel(GString *head, const SxKernel *kernel) {
  g_string_append_printf(head, "kernel_type %s\n", libsvm_kernel_name(kernel));
  if (kernel->type->capabilities & SX_KERNEL_IS_DOT)
    return;
  if (kernel->type->capabilities & SX_KERNEL_POLYNOMIAL)
    g_string_append_printf(head, "degree %u\n", kernel->degree);
  sx_append_number(g_string_append(head, "gamma "), kernel->gamma);
  if (!(kernel->type->capabilities & SX_KERNEL_OF_DISTANCE))
    sx_append_number(g_string_append(head, "\ncoef0 "), kernel->coef0);
  g_string_append_c(head, '\n');
}

static gboolean write_model(const SxResult *result, GFile *file, SxTask *task, GError **error) {
  const SxSnapshot *snapshot = result->snapshot;
  guint n_classes = snapshot->problem->n_classes;
  Rows rows = rows_of(result->data, result->settings->scaling);
  g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(gsize));
  Vectors vectors = {snapshot, points};
  g_autofree char *counts = collect_vectors(&vectors);

  g_autoptr(GString) head = g_string_new("svm_type c_svc\n");
  append_kernel(head, &sx_expansion_of(machine_of(snapshot, 0, 1)->predictor)->kernel);
  g_string_append_printf(head, "nr_class %u\ntotal_sv %u\nrho", n_classes, points->len);
  for (guint one = 0; one < n_classes; one++)
    for (guint other = one + 1; other < n_classes; other++)
      sx_append_number(g_string_append_c(head, ' '),
                       sx_expansion_of(machine_of(snapshot, one, other)->predictor)->bias);
  g_string_append(head, "\nlabel");
  for (guint i = 0; i < n_classes; i++)
    g_string_append_printf(head, " %d", rows.codes[result->model->labels[i]]);
  g_string_append_printf(head, "\n%s\nSV\n", counts);

  g_autoptr(GFile) training = sx_file_beside(file, TRAIN_SUFFIX);
  return write_rows(rows, FALSE, training, task, error) &&
         write_companions(rows, result->n_test > 0, file, task, error) &&
         sx_write_lines(&(SxLines){head->str, points->len, append_vector, &vectors}, file, task,
                        error);
}

const SxExporter sx_libsvm_model_exporter = {
    "libsvm-model", N_("LIBSVM model, with its data"),
    "model",        is_svm,
    write_model,    (const char *const[]){TRAIN_SUFFIX, TEST_SUFFIX, LABELS_SUFFIX, NULL},
};
