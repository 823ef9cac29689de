/* Exports, tried on the programs that they are for. */
#include "engine/base/error.h"
#include "engine/data/edit.h"
#include "engine/formats/export.h"
#include "engine/formats/writing.h"
#include "tests/formats/scratch.h"

#include <libsvm/svm.h>

static const SxDataset *sample(const char *shape, guint64 seed) {
  sx_autoshared const SxDataset *data = sx_generate(sx_generator_find(shape), 90, 0.8, seed);
  return sx_dataset_split(data, 0.3, seed);
}

static void assert_file(const char *name, const char *expected) {
  g_autofree char *text = sx_scratch_read(name);
  g_assert_cmpstr(text, ==, expected);
}

static void test_csv_is_safe_in_spreadsheets(void) {
  sx_autoshared const SxResult *result =
      sx_train_text("=A1,密度,class\n-1.5,2,@x\n3,1e-8,\"-a,b\"\n0.1,0,-1\n", "");
  sx_export_to(result, "csv", "out");
  assert_file("out", "\uFEFF'=A1,密度,class\n-1.5,2,'@x\n3,1e-08,\"'-a,b\"\n0.1,0,-1\n");
  g_autofree char *cells = sx_export_cells(result->data, (guint32[]){2}, 1);
  g_assert_cmpstr(cells, ==, "'=A1\t密度\tclass\n0.1\t0\t-1\n");
}

static void test_libsvm_labels(void) {
  sx_autoshared const SxResult *whole = sx_train_text("0,0,+1\n0,2,-1\n", "");
  sx_export_to(whole, "libsvm-data", "whole");
  assert_file("whole", "1 2:0\n-1 2:2\n");
  g_assert_false(g_file_test("whole.label-map", G_FILE_TEST_EXISTS));

  sx_autoshared const SxResult *fractions =
      sx_train_text("x,class,set\n1,1.7,train\n2,1.2,train\n3,1.2,test\n", "");
  sx_export_to(fractions, "libsvm-data", "fractions");
  assert_file("fractions", "2 1:1\n1 1:2\n");
  assert_file("fractions.test-data", "1 1:3\n");
  assert_file("fractions.label-map", "label,class\n1,1.2\n2,1.7\n");
  sx_export_to(whole, "libsvm-data", "fractions");
  g_assert_false(g_file_test("fractions.label-map", G_FILE_TEST_EXISTS));
}

static gboolean is_tied(const double *decisions, guint n_classes) {
  guint votes[SX_MAX_CLASSES] = {0}, most = 0, n_most = 0;
  for (guint one = 0; one < n_classes; one++)
    for (guint other = one + 1; other < n_classes; other++)
      votes[*decisions++ > 0 ? one : other]++;
  for (guint i = 0; i < n_classes; i++)
    most = MAX(most, votes[i]);
  for (guint i = 0; i < n_classes; i++)
    n_most += votes[i] == most;
  return n_most > 1;
}

/* Classes A, B, C… have the codes 1, 2, 3…. Returns the labels of the test rows, line by line. */
static char *check_with_library(const SxResult *result) {
  struct svm_model *model = svm_load_model("svm");
  g_assert_nonnull(model);
  const SxSnapshot *machine =
      result->snapshot->n_parts > 0 ? result->snapshot->parts[0] : result->snapshot;
  g_assert_cmpint(svm_get_nr_sv(model), ==,
                  sx_snapshot_array(machine, SX_SHARES) ? result->n_train
                                                        : result->n_free + result->n_bounded);
  const SxDataset *data = result->data;
  sx_autoshared const SxPoints *points =
      sx_scaling_apply(result->settings->scaling, data, NULL, data->n_rows);
  GString *labels = g_string_new(NULL);
  for (gsize row = 0; row < data->n_rows; row++) {
    struct svm_node nodes[] = {
        {1, sx_points_feature(points, 0)[row]}, {2, sx_points_feature(points, 1)[row]}, {-1}};
    double decisions[10];
    int code = (int)svm_predict_values(model, nodes, decisions);
    if (result->scores)
      g_assert_cmpfloat_with_epsilon(-decisions[0], result->scores[row], 1e-6);
    if (!is_tied(decisions, data->n_classes))
      g_assert_cmpint(code, ==, result->predicted[row] + 1);
    if (data->is_test[row])
      g_string_append_printf(labels, "%d\n", code);
  }
  svm_free_and_destroy_model(&model);
  return g_string_free(labels, FALSE);
}

static void test_libsvm_predicts_the_same(void) {
  static const char *const shapes[] = {"moons", "three-blobs", "five-blobs"};
  static const char *const assignments[] = {"kernel=linear",
                                            "scale=standard C=10",
                                            "kernel=poly degree=2 scale=minmax",
                                            "kernel=sigmoid gamma=0.05 coef0=-0.5",
                                            "learner=nu-svm",
                                            "learner=ls-svm",
                                            "learner=centre-svm",
                                            "learner=fuzzy-svm"};
  for (guint round = 0; round < 24; round++) {
    sx_autoshared const SxDataset *data = sample(shapes[round % 3], round);
    sx_autoshared const SxResult *result =
        sx_test_result(data, assignments[round % G_N_ELEMENTS(assignments)]);
    sx_export_to(result, "libsvm-model", "svm");
    g_autofree char *labels = check_with_library(result);
    int status = sx_run_program(
        (const char *[]){"svm-predict", "svm.test-data", "svm", "out", NULL}, NULL, NULL);
    if (status < 0) {
      g_test_skip("svm-predict is not installed");
      continue;
    }
    g_assert_cmpint(status, ==, 0);
    assert_file("out", labels);
  }
}

static void test_refusals(void) {
  sx_autoshared const SxResult *lonely = sx_train_text("1,2,a\n", "");
  sx_autoshared const SxResult *perceptron =
      sx_train_text("1,2,a\n3,4,b\n", "learner=perceptron order=random");
  g_assert_true(sx_export_find("csv")->applies(lonely, NULL));
  g_assert_false(sx_export_find("model")->applies(lonely, NULL));
  for (const char *const *id = (const char *[]){"libsvm-model", "scikit-learn", NULL}; *id; id++) {
    g_autoptr(GError) error = NULL;
    g_assert_false(sx_export_find(*id)->applies(perceptron, &error));
    g_assert_error(error, SX_ERROR, SX_ERROR_UNSUPPORTED);
    sx_assert_contains(error->message, "“perceptron”");
  }
  const char *const learners[] = {"kernel-perceptron", "nearest-mean", "knn", NULL};
  for (const char *const *id = learners; *id; id++) {
    g_autofree char *settings = g_strconcat("learner=", *id, NULL);
    sx_autoshared const SxResult *result = sx_train_text("1,2,a\n3,4,b\n5,1,c\n", settings);
    g_autoptr(GError) error = NULL;
    g_assert_false(sx_export_find("libsvm-model")->applies(result, &error));
    sx_assert_contains(error->message, *id);
  }
}

/* Python that fails unless the script's model is the result's. */
static void append_check(GString *check, const SxResult *result, const char *script) {
  g_string_append_printf(check, "s = runpy.run_path('%s')\n", script);
  g_string_append(check, "assert s['CLASSES'][0] == 'A' and len(s['CLASSES'][1]) == 6\n");
  gboolean has_f = result->scores && result->snapshot->steps > 0;
  g_string_append(check, has_f ? "assert np.allclose(s['model'].decision_function(s['X']), ["
                               : "assert np.allclose(s['model'].predict(s['X']), [");
  for (gsize row = 0; row < result->data->n_rows; row++) {
    sx_append_number(check, has_f ? result->scores[row] : result->predicted[row]);
    g_string_append_c(check, ',');
  }
  g_string_append_printf(check, "], atol=1e-3), '%s'\n", script);
}

static void test_scikit_learn_fits_the_same(void) {
  static const char *const runs[][2] = {
      {"moons", "C=10 scale=minmax tol=1e-7"},
      {"overlap", "kernel=poly degree=2 scale=standard tol=1e-7"},
      {"five-blobs", "kernel=linear tol=1e-7"},
      {"unbalanced", "class-weight=balanced tol=1e-7"},
      {"xor", "learner=nu-svm nu=0.6 tol=1e-7"},
      {"separable", "learner=perceptron rate=0.5"},
      {"circles", "learner=knn k=3"},
      {"three-blobs", "learner=nearest-mean"},
  };
  g_autoptr(GString) check = g_string_new("import runpy, sys\ntry:\n  import numpy as np, sklearn\n"
                                          "except ImportError:\n  sys.exit(77)\n");
  for (guint i = 0; i < G_N_ELEMENTS(runs); i++) {
    sx_autoshared const SxDataset *plain = sample(runs[i][0], i);
    sx_autoshared const SxDataset *data = sx_dataset_rename_class(plain, 1, "是\"\"\"\\'", NULL);
    sx_autoshared const SxResult *result = sx_test_result(data, runs[i][1]);
    sx_export_to(result, "scikit-learn", runs[i][0]);
    append_check(check, result, runs[i][0]);
  }
  g_autofree char *complaints = NULL;
  int status = sx_run_program((const char *[]){"/usr/bin/python3", "-c", check->str, NULL}, NULL,
                              &complaints);
  if (status < 0 || status == 77) {
    g_test_skip("scikit-learn is not installed");
    return;
  }
  g_test_message("%s", complaints);
  g_assert_cmpint(status, ==, 0);
}

int main(int argc, char **argv) {
  sx_scratch_init(&argc, &argv);
  g_test_add_func("/export/csv-is-safe-in-spreadsheets", test_csv_is_safe_in_spreadsheets);
  g_test_add_func("/export/libsvm-labels", test_libsvm_labels);
  g_test_add_func("/export/libsvm-predicts-the-same", test_libsvm_predicts_the_same);
  g_test_add_func("/export/refusals", test_refusals);
  g_test_add_func("/export/scikit-learn-fits-the-same", test_scikit_learn_fits_the_same);
  return sx_scratch_run();
}
