#include "tests/support/fixtures.h"

#include "engine/learners/learner.h"
#include "engine/pipeline/settings.h"

const SxDataset *sx_test_dataset(const SxTestPoint *points, gsize count) {
  guint n_classes = 2;
  for (gsize row = 0; row < count; row++)
    n_classes = MAX(n_classes, points[row].label + 1U);
  return sx_dataset_from_plane(points, count, n_classes, NULL);
}

SxParams sx_test_params(const char *assignments) {
  SxParams params = {0};
  g_auto(GStrv) words = g_strsplit_set(assignments, " =", -1);
  for (char **word = words; word[0] && word[1]; word += 2) {
    g_autoptr(GError) error = NULL;
    sx_settings_assign(&params, word[0], word[1], &error);
    g_assert_no_error(error);
  }
  return params;
}

const SxProblem *sx_test_problem(const SxDataset *data, const char *assignments, SxPool *pool) {
  return sx_problem_new(&(SxProblem){
      .points = sx_scaling_apply(NULL, data, NULL, data->n_rows),
      .labels = sx_shared_ref(data->labels),
      .ids = sx_shared_ref(data->ids),
      .n_classes = data->n_classes,
      .params = sx_test_params(assignments),
      .pool = pool,
  });
}

const SxSnapshot *sx_test_fit(const SxProblem *problem, const SxSnapshot *warm) {
  const SxStepperType *learner = sx_params_get_choice(&problem->params, &sx_learner_param);
  g_autoptr(GError) error = NULL;
  g_autoptr(SxStepper) stepper = learner->create(problem, warm, &error);
  g_assert_no_error(error);
  sx_stepper_step(stepper, SX_UNLIMITED, NULL);
  return sx_stepper_snapshot(stepper);
}

char *sx_test_sample(const char *name) {
  const char *folder = g_getenv("SEPARATRIX_SAMPLES");
  g_autofree char *path = folder ? g_build_filename(folder, name, NULL) : NULL;
  if (path && g_file_test(path, G_FILE_TEST_EXISTS))
    return g_steal_pointer(&path);
  g_test_skip_printf("%s is not under $SEPARATRIX_SAMPLES", name);
  return NULL;
}

void sx_assert_same_data(const SxDataset *one, const SxDataset *other) {
  gsize n_rows = one->n_rows, size = n_rows * one->n_features * sizeof(double);
  g_assert_cmpuint(n_rows, ==, other->n_rows);
  g_assert_cmpstrv(one->feature_names, other->feature_names);
  g_assert_cmpstrv(one->class_names, other->class_names);
  g_assert_cmpmem(one->values, size, other->values, size);
  g_assert_cmpmem(one->labels, n_rows, other->labels, n_rows);
  g_assert_cmpmem(one->is_test, n_rows, other->is_test, n_rows);
  g_assert_cmpmem(one->ids, n_rows * sizeof(guint32), other->ids, n_rows * sizeof(guint32));
}

const SxSettings *sx_test_settings(const SxDataset *data, const char *assignments) {
  SxParams params = sx_test_params(assignments);
  return sx_settings_resolve(&params, data, FALSE);
}

const SxResult *sx_test_result(const SxDataset *data, const char *assignments) {
  sx_autoshared const SxSettings *settings = sx_test_settings(data, assignments);
  g_autoptr(SxRun) run = sx_run_new(data, settings, SX_RUN_FASTEST, NULL, NULL);
  sx_run_advance(run, SX_UNLIMITED);
  return sx_run_result(run);
}

const SxDataset *sx_test_generate(const char *generator, gsize count, double noise) {
  return sx_generate(sx_generator_find(generator), count, noise, 7);
}
