/* Documents and models from other versions, and damaged ones. */
#include "engine/formats/document_file.h"
#include "engine/formats/json.h"
#include "engine/formats/model_file.h"
#include "engine/pipeline/frame.h"
#include "engine/pipeline/run.h"
#include "tests/formats/scratch.h"

#define FIRST_VERSION SX_TEST_FOLDER "/version-1.separatrix"

static const SxDocument *load(const char *text, GError **error) {
  g_autoptr(GFile) file = sx_scratch_file("document", text);
  return sx_document_load(file, NULL, error);
}

static const SxResult *run_scene(const SxScene *scene) {
  g_autoptr(SxRun) run = sx_run_new(scene->data, scene->runs[0], SX_RUN_FASTEST, NULL, NULL);
  sx_run_advance(run, sx_budget_steps(100));
  return sx_run_result(run);
}

/* The file stays as it is: every later version must open it. */
static void test_first_version_opens(void) {
  g_autofree char *text = sx_scratch_read(FIRST_VERSION);
  sx_autoshared const SxDocument *document = load(text, NULL);
  g_assert_cmpuint(document->n_scenes, ==, 2);
  const SxScene *scene = sx_document_scene(document);
  g_autofree char *points = sx_describe_data(scene->data);
  g_assert_cmpstr(points, ==, "age salary | no 是 | 100 0 no; 102 0 是; 103 1.5 是*");
  g_assert_cmpstr(scene->note, ==, "The boundary is age = 101.");
  g_assert_cmpuint(scene->data->ids[2], ==, 7);
  g_assert_cmpint(scene->view.show, ==, SX_SHOW_MARGINS | SX_SHOW_GRID);
  g_assert_cmpfloat(scene->runs[0]->scaling->offsets[0], ==, 101);
  g_assert_cmpstr(document->scenes[0]->recipe.example, ==, "moons");

  sx_autoshared const SxResult *result = run_scene(scene);
  double w[2], b = 0;
  g_assert_true(sx_model_get_plane(result->model, w, &b));
  g_assert_cmpfloat_with_epsilon(w[0], 1, 1e-9);
  g_assert_cmpfloat_with_epsilon(b, -101, 1e-7);
}

static void test_faults_are_named(void) {
  static const char *const faults[][3] = {
      {"\"version\": 1", "\"version\": 2", "format version 2, from a newer Separatrix"},
      {"separatrix-document", "other", "not a Separatrix document"},
      {"\"arrays\"", "", "damaged or cut short at line"},
      {"\"current\": 1", "\"current\": 2", "“current”"},
      {"\"rows\": 3", "\"rows\": 4", "“values”"},
      {"\"是\"", "\"no\"", "“classes”"},
      {"\"AAEB\"", "\"AAEC\"", "“labels”"},
      {"\"AAAB\"", "\"AAAC\"", "“test”"},
      {"AQAAAAIAAAAHAAAA", "AQAAAAIAAAACAAAA", "“ids”"},
      {"AAAAAAAAWUAA", "AAAAAAAA+H8A", "“values”"},
      {"\"x_max\": 104.0", "\"x_max\": 99.0", "“view”"},
      {"\"C\": 100.0", "\"C\": -1", "C must be"},
      {"\"C\": 100.0", "\"spin\": 1", "“spin”"},
      {"\"linear\"", "\"cubic\"", "“cubic”"},
      {"AAAAAAAA8D8AAAAAAADwPw==", "AAAAAAAA8D8=", "Scene 2: The file is damaged: “factors”"},
      {"AAAAAAAA8D8AAAAAAADwPw==", "AAAAAAAAAAAAAAAAAADwPw==", "“factors”"},
  };
  g_autofree char *sound = sx_scratch_read(FIRST_VERSION);
  for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
    g_autoptr(GString) text = g_string_new(sound);
    g_assert_cmpuint(g_string_replace(text, faults[i][0], faults[i][1], 0), >, 0);
    g_autoptr(GError) error = NULL;
    g_assert_null(load(text->str, &error));
    sx_assert_contains(error->message, faults[i][2]);
  }
}

static void test_telling_documents_from_data(void) {
  g_autoptr(GFile) table = sx_scratch_file("table", "1,2,\"separatrix-document\"\n");
  g_autoptr(GFile) absent = sx_scratch_file("absent.csv", NULL);
  g_autoptr(GFile) named = sx_scratch_file("empty.separatrix", "");
  g_assert_false(sx_file_is_document(table));
  g_assert_false(sx_file_is_document(absent));
  g_assert_true(sx_file_is_document(named));
}

typedef void (*Trial)(const char *text);

/* Puts each of a few wrong values in place of each value under `node` in turn. */
static void spoil(const json_t *root, json_t *node, Trial trial) {
  g_autoptr(SxJson) wrong = json_loads("[null, -1, 0, 1, 3, 1e308, \"\", [], {}]", 0, NULL);
  void *at = json_object_iter(node);
  for (gsize index = 0; at || index < json_array_size(node); index++) {
    g_autoptr(SxJson) right =
        json_incref(at ? json_object_iter_value(at) : json_array_get(node, index));
    spoil(root, right, trial);
    for (gsize i = 0; i <= json_array_size(wrong); i++) {
      json_t *value = i < json_array_size(wrong) ? json_array_get(wrong, i) : right;
      g_assert_no_errno(at ? json_object_iter_set(node, at, value)
                           : json_array_set(node, index, value));
      char *text = json_dumps(root, 0);
      if (value != right)
        trial(text);
      free(text);
    }
    at = at ? json_object_iter_next(node, at) : NULL;
  }
}

static void try_document(const char *text) {
  g_autoptr(GError) error = NULL;
  sx_autoshared const SxDocument *document = load(text, &error);
  g_assert_true(!document != !error);
  for (guint i = 0; document && i < document->n_scenes; i++) {
    const SxScene *scene = document->scenes[i];
    sx_autoshared const SxResult *result = run_scene(scene);
    SxViewport viewport =
        sx_viewport_fit(scene->view.bounds, scene->runs[0]->scaling, 0, 0, 40, 30);
    sx_autoshared const SxFrame *frame = sx_frame_compute(result, &viewport, NULL, NULL);
    g_assert_nonnull(frame);
  }
}

static void test_any_document_that_loads_runs(void) {
  g_autoptr(SxJson) root = json_load_file(FIRST_VERSION, 0, NULL);
  spoil(root, root, try_document);
}

static void try_model(const char *text) {
  g_autoptr(GFile) file = sx_scratch_file("spoilt", text);
  g_autoptr(GError) error = NULL;
  gboolean has_converged = FALSE;
  sx_autoshared const SxModel *model = sx_model_load(file, &has_converged, NULL, &error);
  g_assert_true(!model != !error);
  if (!model)
    return;
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({1, 2, 0});
  guint8 label = 0;
  sx_model_predict(model, data, NULL, 1, NULL, &label, NULL);
  g_assert_cmpuint(label, <, g_strv_length((GStrv)model->class_names));
}

static void test_any_model_that_loads_predicts(void) {
  sx_autoshared const SxResult *result =
      sx_train_text("0,0,a\n1,0,b\n0,1,c\n", "kernel=poly scale=minmax");
  sx_export_to(result, "model", "model");
  g_autoptr(SxJson) root = json_load_file("model", 0, NULL);
  spoil(root, root, try_model);
}

int main(int argc, char **argv) {
  sx_scratch_init(&argc, &argv);
  g_test_add_func("/damage/first-version-opens", test_first_version_opens);
  g_test_add_func("/damage/faults-are-named", test_faults_are_named);
  g_test_add_func("/damage/telling-documents-from-data", test_telling_documents_from_data);
  g_test_add_func("/damage/any-document-that-loads-runs", test_any_document_that_loads_runs);
  g_test_add_func("/damage/any-model-that-loads-predicts", test_any_model_that_loads_predicts);
  return sx_scratch_run();
}
