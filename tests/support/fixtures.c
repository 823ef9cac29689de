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
