/* Whatever is written reads back the same, and has the same bytes under a decimal comma. */
#include "engine/data/edit.h"
#include "engine/document/example.h"
#include "engine/formats/document_file.h"
#include "engine/formats/export.h"
#include "engine/formats/model_file.h"
#include "tests/formats/scratch.h"

#include <locale.h>
#include <math.h>
#include <string.h>

#define ROUNDS 30

static const char *const awkward_names[] = {
    "a",     "好瓜",     "=1+1",       "@sum",  "-x",          "+",    "-",  "NA",
    "?",     "'=quoted", "say \"hi\"", "a,b",   "a;b",         "a b",  "-1", "2.5",
    "class", "set",      "test",       "Total", "back\\slash", "<b>&",
};

static const char *const assignments[] = {
    "kernel=linear C=0.1",
    "scale=standard",
    "scale=minmax kernel=poly degree=2 coef0=0.5",
    "kernel=sigmoid tol=1e-8",
    "learner=perceptron order=random seed=7 max-steps=50",
    "learner=pocket start=random many-solutions=true max-steps=50",
    "learner=kernel-perceptron max-steps=50",
    "learner=nearest-mean",
    "learner=knn k=3",
};

static const char *const *pick_names(SxRandom *random, gsize count) {
  guint32 order[G_N_ELEMENTS(awkward_names)];
  const char *names[G_N_ELEMENTS(awkward_names)];
  for (guint i = 0; i < G_N_ELEMENTS(order); i++)
    order[i] = i;
  sx_random_shuffle(random, order, G_N_ELEMENTS(order));
  for (gsize i = 0; i < count; i++)
    names[i] = awkward_names[order[i]];
  return sx_shared_strings(names, count);
}

/* With `is_wild`, of every size from denormal to the limit. */
static const SxDataset *random_data(SxRandom *random, gboolean is_wild) {
  gsize n_rows = 8 + sx_random_below(random, 20), n_features = 1 + sx_random_below(random, 4);
  guint n_classes = 2 + sx_random_below(random, 3);
  double *values = sx_shared_array(double, n_rows *n_features);
  guint8 *labels = sx_shared_array(guint8, n_rows), *is_test = sx_shared_array(guint8, n_rows);
  for (gsize i = 0; i < n_rows * n_features; i++) {
    double size = is_wild ? pow(10, sx_random_uniform(random, -320, 99)) : 3;
    values[i] = i % 5 == 0 ? round(sx_random_normal(random)) : sx_random_normal(random) * size;
  }
  gboolean has_tests = sx_random_below(random, 2) == 0;
  for (gsize row = 0; row < n_rows; row++) {
    labels[row] = row % n_classes;
    is_test[row] = has_tests && row >= n_classes && sx_random_below(random, 3) == 0;
  }
  const char *const *feature_names = pick_names(random, n_features);
  return sx_dataset_new(&(SxDataset){n_rows, n_features, n_classes, values, labels, is_test, NULL,
                                     feature_names, pick_names(random, n_classes)});
}

static const SxImport *import_from(const char *name) {
  g_autoptr(GFile) file = sx_scratch_file(name, NULL);
  const SxImport *import = sx_import_file(file, NULL, NULL, NULL);
  g_assert_no_error(import->problem);
  return import;
}

static void check_tables(const SxDataset *data) {
  sx_autoshared const SxResult *result = sx_test_result(data, "learner=perceptron max-steps=1");
  sx_export_to(result, "csv", "points.csv");
  sx_autoshared const SxImport *table = import_from("points.csv");
  sx_assert_same_points(table->data, data);

  g_autofree char *cells = sx_export_cells(data, NULL, data->n_rows);
  sx_autoshared const SxImport *pasted = sx_import_text(cells, NULL, NULL, NULL);
  sx_assert_same_points(pasted->data, data);

  sx_export_to(result, "libsvm-data", "points.libsvm");
  sx_autoshared const SxImport *sparse = import_from("points.libsvm");
  g_assert_cmpuint(sparse->data->n_rows, ==, result->n_train);
  g_assert_cmpuint(sparse->data->n_features, ==, data->n_features);
  for (gsize row = 0, at = 0; row < data->n_rows; at += !data->is_test[row++])
    for (gsize i = 0; i < data->n_features && !data->is_test[row]; i++)
      g_assert_cmpfloat(sx_dataset_feature(sparse->data, i)[at], ==,
                        sx_dataset_feature(data, i)[row]);
}

static void assert_same_settings(const SxSettings *one, const SxSettings *other) {
  g_assert_true(sx_params_equal(&one->params, &other->params));
  g_assert_cmpint(!one->scaling, ==, !other->scaling);
  if (!one->scaling || !other->scaling)
    return;
  gsize size = one->scaling->n_features * sizeof(double);
  g_assert_cmpint(one->scaling->method, ==, other->scaling->method);
  g_assert_cmpmem(one->scaling->offsets, size, other->scaling->offsets, size);
  g_assert_cmpmem(one->scaling->factors, size, other->scaling->factors, size);
}

static void assert_same_scene(const SxScene *one, const SxScene *other) {
  sx_assert_same_points(one->data, other->data);
  g_assert_cmpstrv(one->data->class_names, other->data->class_names);
  gsize size = one->data->n_rows * sizeof(guint32);
  g_assert_cmpmem(one->data->ids, size, other->data->ids, size);
  g_assert_cmpstr(one->title, ==, other->title);
  g_assert_cmpstr(one->note, ==, other->note);
  g_assert_true(one->drawn == other->drawn && one->seed == other->seed);
  g_assert_true(one->recipe.example == other->recipe.example &&
                one->recipe.size == other->recipe.size &&
                one->recipe.noise == other->recipe.noise && one->recipe.seed == other->recipe.seed);
  g_assert_cmpmem(&one->view.bounds, sizeof(SxBounds), &other->view.bounds, sizeof(SxBounds));
  g_assert_cmpint(one->view.show, ==, other->view.show);
  g_assert_cmpuint(one->n_runs, ==, other->n_runs);
  for (guint i = 0; i < one->n_runs; i++)
    assert_same_settings(one->runs[i], other->runs[i]);
}

static void check_document(const SxDataset *whole, guint round) {
  sx_autoshared const SxDataset *data = sx_dataset_remove(whole, (SxRows){(guint32[]){1, 4}, 2});
  SxParams params = sx_test_params(assignments[round % G_N_ELEMENTS(assignments)]);
  sx_autoshared const SxScene *plain = sx_scene_new(data, &params, FALSE);
  sx_autoshared SxScene *noted = sx_scene_copy(plain);
  const char *note = "间隔 \"1,5\"\n\\";
  sx_shared_take(&noted->note, sx_shared_copy(note, strlen(note) + 1));
  noted->runs[noted->n_runs++] = sx_settings_new(&(SxParams){0}, NULL);
  noted->view.show = round * 13 % 512;
  noted->seed = G_MAXUINT32 - round;
  SxRecipe recipe = sx_example_recipe(&sx_examples[round % 10]);
  sx_autoshared const SxScene *example = sx_example_scene(&recipe);
  sx_autoshared const SxDataset *nothing = sx_dataset_from_plane(NULL, 0, 2, NULL);
  sx_autoshared const SxScene *empty = sx_scene_new(nothing, &params, TRUE);
  sx_autoshared const SxDocument *saved =
      sx_document_new((const SxScene *[]){plain, noted, example, empty}, 4, round % 4);

  g_autoptr(GFile) file = sx_scratch_file("document", NULL);
  g_autoptr(GError) error = NULL;
  g_assert_true(sx_document_save(saved, file, NULL, NULL));
  g_assert_true(sx_file_is_document(file));
  sx_autoshared const SxDocument *loaded = sx_document_load(file, NULL, &error);
  g_assert_no_error(error);
  g_assert_cmpuint(loaded->n_scenes, ==, saved->n_scenes);
  g_assert_cmpuint(loaded->current, ==, saved->current);
  for (guint i = 0; i < saved->n_scenes; i++)
    assert_same_scene(loaded->scenes[i], saved->scenes[i]);
  g_assert_true(loaded->scenes[0]->data->values == loaded->scenes[1]->data->values);
}

static void check_model(const SxResult *result) {
  sx_export_to(result, "model", "model");
  g_autoptr(GFile) file = sx_scratch_file("model", NULL);
  g_autoptr(GError) error = NULL;
  gboolean has_converged = FALSE;
  sx_autoshared const SxModel *loaded = sx_model_load(file, &has_converged, NULL, &error);
  g_assert_no_error(error);
  g_assert_cmpint(has_converged, ==, result->snapshot->status == SX_STATUS_CONVERGED);
  g_assert_cmpstrv(loaded->class_names, result->model->class_names);
  assert_same_settings(loaded->settings, result->settings);

  guint8 labels[2][32] = {0};
  double scores[2][32] = {0};
  const SxModel *models[] = {result->model, loaded};
  for (guint i = 0; i < 2; i++)
    sx_model_predict(models[i], result->data, NULL, result->data->n_rows, NULL, labels[i],
                     scores[i]);
  g_assert_cmpmem(labels[0], sizeof labels[0], labels[1], sizeof labels[1]);
  g_assert_cmpmem(scores[0], sizeof scores[0], scores[1], sizeof scores[1]);
}

static void add_file(GChecksum *checksum, const char *name) {
  g_autofree char *text = sx_scratch_read(name);
  g_checksum_update(checksum, (const guchar *)text, -1);
}

/* Returns a checksum of all that was written. */
static char *run_rounds(void) {
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_MD5);
  for (guint round = 0; round < ROUNDS; round++) {
    SxRandom random = {round};
    sx_autoshared const SxDataset *wild = random_data(&random, TRUE);
    sx_autoshared const SxDataset *tame = random_data(&random, FALSE);
    check_tables(wild);
    check_document(wild, round);
    add_file(checksum, "document");
    sx_autoshared const SxResult *result =
        sx_test_result(tame, assignments[round % G_N_ELEMENTS(assignments)]);
    check_model(result);
    for (const SxExporter *const *exporter = sx_exports; *exporter; exporter++) {
      if ((*exporter)->applies(result, NULL)) {
        sx_export_to(result, (*exporter)->id, "export");
        add_file(checksum, "export");
      }
    }
  }
  return g_strdup(g_checksum_get_string(checksum));
}

static char *checksum_in_c;

static void test_in_the_c_locale(void) {
  checksum_in_c = run_rounds();
}

static void test_under_a_decimal_comma(void) {
  g_autofree char *folder = g_get_current_dir();
  sx_run_program((const char *[]){"localedef", "-i", "de_DE", "-f", "ISO-8859-15", "./de_DE", NULL},
                 NULL, NULL);
  g_setenv("LOCPATH", folder, TRUE);
  if (!checksum_in_c)
    test_in_the_c_locale();
  if (!setlocale(LC_NUMERIC, "de_DE")) {
    g_test_skip("localedef cannot make a German locale");
    return;
  }
  g_assert_cmpstr(localeconv()->decimal_point, ==, ",");
  g_autofree char *checksum = run_rounds();
  g_assert_cmpstr(checksum, ==, checksum_in_c);
}

int main(int argc, char **argv) {
  sx_scratch_init(&argc, &argv);
  g_test_add_func("/round-trip/in-the-c-locale", test_in_the_c_locale);
  g_test_add_func("/round-trip/under-a-decimal-comma", test_under_a_decimal_comma);
  return sx_scratch_run();
}
