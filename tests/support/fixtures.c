#include "tests/support/fixtures.h"

#include "engine/data/scaling.h"
#include "engine/learners/learner.h"

const SxDataset *sx_test_dataset(const SxTestPoint *points, gsize count) {
  static const char *const names[] = {"A", "B", "C", "D", "E", "F", "G", "H"};
  double *values = sx_shared_array(double, 2 * count);
  guint8 *labels = sx_shared_array(guint8, count);
  guint n_classes = 2;
  for (gsize row = 0; row < count; row++) {
    values[row] = points[row].x;
    values[count + row] = points[row].y;
    labels[row] = points[row].label;
    n_classes = MAX(n_classes, labels[row] + 1U);
  }
  g_assert_cmpuint(n_classes, <=, G_N_ELEMENTS(names));
  return sx_dataset_new(&(SxDataset){
      .n_rows = count,
      .n_features = 2,
      .n_classes = n_classes,
      .values = values,
      .labels = labels,
      .feature_names = sx_shared_strings((const char *[]){"x₁", "x₂"}, 2),
      .class_names = sx_shared_strings(names, n_classes),
  });
}

SxParams sx_test_params(const char *assignments) {
  SxParams params = {0};
  g_auto(GStrv) words = g_strsplit_set(assignments, " =", -1);
  for (char **word = words; word[0] && word[1]; word += 2) {
    SxParamList list =
        sx_params_list(&params, (const SxParamSpec *[]){&sx_learner_param, &sx_scale_param, NULL});
    const SxParamSpec *spec = sx_param_list_find(&list, word[0]);
    if (!spec)
      g_error("no parameter “%s” is in force in “%s”", word[0], assignments);
    g_autoptr(GError) error = NULL;
    double value = 0;
    sx_param_parse(spec, word[1], &value, &error);
    g_assert_no_error(error);
    sx_params_set(&params, spec, value);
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
