/* What every solver must do on every machine that it can solve, and each classic one's own checks.
 */
#include "engine/learners/learner.h"
#include "engine/model/expansion.h"
#include "engine/pipeline/timeline.h"
#include "engine/solvers/solver.h"
#include "tests/support/machines.h"
#include "tests/support/oracle.h"

#include <math.h>

typedef struct {
  const SxDescriptor *learner;
  const SxSolverType *solver; /* NULL where the learner has none */
} Pairing;

static SxStepper *create(const SxProblem *problem, const SxSnapshot *warm) {
  const SxStepperType *learner = sx_params_get_choice(&problem->params, &sx_learner_param);
  return learner->create(problem, warm, NULL);
}

static double figure(const SxSnapshot *snapshot, const char *name) {
  g_assert_true(sx_numbers_has(&snapshot->scalars, name));
  return sx_numbers_get(&snapshot->scalars, name);
}

static const SxSnapshot *fit(const SxDataset *data, const char *assignments) {
  sx_autoshared const SxProblem *problem = sx_test_problem(data, assignments, NULL);
  return sx_test_fit(problem, NULL);
}

/* Leaves out whichever of the assignments do not apply to the learner. */
static SxParams params_of(const Pairing *pairing, const char *assignments) {
  SxParams params = {0};
  sx_params_set_choice(&params, &sx_learner_param, pairing->learner);
  if (pairing->solver)
    sx_params_set_choice(&params, &sx_solver_param, pairing->solver);
  g_auto(GStrv) words = g_strsplit_set(assignments, " =", -1);
  for (char **word = words; *word; word += 2)
    sx_settings_assign(&params, word[0], word[1], NULL);
  return params;
}

static SxRun *start(const SxDataset *data, SxParams params, SxPool *pool) {
  sx_autoshared const SxSettings *settings = sx_settings_new(&params, NULL);
  return sx_run_new(data, settings, SX_RUN_FASTEST, NULL, pool);
}

static const SxResult *finish(const SxDataset *data, SxParams params) {
  g_autoptr(SxRun) run = start(data, params, NULL);
  sx_run_finish(run, NULL, NULL);
  return sx_run_result(run);
}

static void assert_feasible(const SxSnapshot *snapshot) {
  g_autofree double *coefficients = sx_test_coefficients(snapshot);
  double sum = 0, mass = 0;
  for (gsize i = 0; i < snapshot->problem->points->count; i++) {
    sum += coefficients[i];
    mass += fabs(coefficients[i]);
  }
  g_assert_cmpfloat(fabs(sum), <=, 1e-10 * mass);
  if (g_str_equal(((const SxDescriptor *)sx_params_get_choice(&snapshot->problem->params,
                                                              &sx_learner_param))
                      ->id,
                  "c-svm"))
    sx_assert_true_state(snapshot);
}

static void test_same_optimum(gconstpointer data) {
  static const char *const settings[] = {"tol=1e-7 kernel=linear C=0.5", "tol=1e-7 gamma=0.7 C=5",
                                         "tol=1e-7 kernel=poly degree=2 gamma=0.3 C=1"};
  const Pairing *pairing = data;
  SxRandom random = {1};
  for (gsize trial = 0; trial < 2 * G_N_ELEMENTS(settings); trial++) {
    sx_autoshared const SxDataset *points =
        sx_test_shape(trial % 2 ? "moons" : "overlap", 14 + 4 * trial, 0.3, &random);
    const char *assignments = settings[trial % G_N_ELEMENTS(settings)];
    g_autoptr(SxRun) run = start(points, params_of(pairing, assignments), NULL);
    sx_autoshared const SxResult *best =
        finish(points, params_of(&(Pairing){pairing->learner}, assignments));
    sx_autoshared const SxResult *result = NULL;
    for (double objective = -INFINITY; !sx_run_is_finished(run);) {
      sx_run_advance(run, sx_budget_steps(1 + sx_run_steps(run) / 8));
      sx_shared_take(&result, sx_run_result(run));
      if (!sx_numbers_has(&result->snapshot->scalars, SX_DUAL_OBJECTIVE))
        continue;
      assert_feasible(result->snapshot);
      /* A search for β may overshoot. Its states are still feasible, and so below the optimum. */
      if (sx_numbers_has(&result->snapshot->scalars, SX_BETA))
        g_assert_cmpfloat(figure(result->snapshot, SX_DUAL_OBJECTIVE), <=,
                          figure(best->snapshot, SX_PRIMAL_OBJECTIVE) + 1e-10);
      else
        g_assert_cmpfloat(figure(result->snapshot, SX_DUAL_OBJECTIVE), >=, objective - 1e-10);
      objective = figure(result->snapshot, SX_DUAL_OBJECTIVE);
    }
    sx_shared_take(&result, sx_run_result(run));
    g_assert_cmpint(result->snapshot->status, ==, best->snapshot->status);
    if (best->snapshot->status == SX_STATUS_CONVERGED)
      sx_assert_same_fit(best->snapshot, result->snapshot, 1e-4);
  }
}

static void assert_finite(const SxResult *result) {
  if (!result->model) {
    g_assert_true(result->outcome != SX_OUTCOME_FAILED || result->failure);
    return;
  }
  g_assert_cmpint(result->snapshot->status, !=, SX_STATUS_RUNNING);
  for (guint i = 0; i < result->snapshot->scalars.count; i++)
    g_assert_true(isfinite(result->snapshot->scalars.entries[i].value));
  for (gsize row = 0; row < result->data->n_rows; row++) {
    g_assert_true(!result->scores || isfinite(result->scores[row]));
    g_assert_true(!result->alphas || isfinite(result->alphas[row]));
  }
}

static void test_degenerate(gconstpointer pairing) {
  static const char *const settings[] = {
      "max-steps=20 kernel=linear",    "max-steps=20 kernel=linear C=1e-12",
      "max-steps=20 kernel=rbf C=100", "max-steps=20 kernel=poly degree=8 coef0=0 C=inf",
      "max-steps=20 kernel=sigmoid",   "max-steps=20 kernel=linear C=1e12"};
  const SxDataset *sets[] = {
      SX_TEST_DATASET({0, 0, 1}, {1, 1, 1}),
      SX_TEST_DATASET({0, 0, 0}, {1, 0, 1}),
      SX_TEST_DATASET({0, 0, 0}, {0, 0, 1}),
      SX_TEST_DATASET({2, 2, 0}, {2, 2, 1}, {2, 2, 1}, {2, 2, 0}, {2, 2, 2}),
      SX_TEST_DATASET({0, 0, 1}, {2, 0, 1}, {0, 0, 0}, {-2, 0, 0}),
      SX_TEST_DATASET({0, 0, 1}, {1, 1, 1}, {0, 1, 0}, {1, 0, 0}),
      SX_TEST_DATASET({0, 0, 0}, {1, 1, 1}, {2, 2, 0}, {3, 3, 1}, {4, 4, 0}),
      SX_TEST_DATASET({0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}, {3, 3, 0}),
      SX_TEST_DATASET({1, 50000, 1}, {3, 50001, 1}, {2, 50000, 0}, {4, 50001, 0}),
      SX_TEST_DATASET({1e100, 0, 1}, {0, -1e100, 0}, {1e-100, 0, 0}),
      SX_TEST_DATASET({1e-200, 0, 1}, {0, 1e-200, 0}),
  };
  for (gsize set = 0; set < G_N_ELEMENTS(sets); set++) {
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++) {
      sx_autoshared const SxResult *result = finish(sets[set], params_of(pairing, settings[i]));
      assert_finite(result);
    }
    sx_shared_unref(sets[set]);
  }
}

static void assert_same_state(const SxResult *one, const SxResult *other) {
  g_assert_cmpuint(one->snapshot->steps, ==, other->snapshot->steps);
  gsize size = one->data->n_rows * sizeof(double);
  g_assert_cmpmem(one->scores, size, other->scores, size);
  g_assert_cmpfloat(figure(one->snapshot, SX_KERNEL_EVALUATIONS), ==,
                    figure(other->snapshot, SX_KERNEL_EVALUATIONS));
}

/* Late for every deadline, without a cache, and cloned in the middle of steps. */
static void test_path_is_fixed(gconstpointer pairing) {
  SxRandom random = {2};
  sx_autoshared const SxDataset *data = sx_test_shape("moons", 60, 0.3, &random);
  SxParams params = params_of(pairing, "C=10");
  g_autoptr(SxPool) pool = sx_pool_new(1);
  gsize taken = sx_pool_reserve_cache(pool, G_MAXSIZE);
  g_autoptr(SxRun) ragged = start(data, params, pool);
  g_autoptr(SxRun) even = start(data, params, NULL);
  while (!sx_run_is_finished(ragged)) {
    sx_run_advance(ragged, (SxBudget){1 + sx_random_below(&random, 3), 0});
    if (sx_random_below(&random, 7) > 0 && !sx_run_is_finished(ragged))
      continue;
    SxRun *copy = sx_run_clone(ragged);
    sx_run_free(ragged);
    ragged = copy;
    sx_run_advance(even, sx_budget_steps(sx_run_steps(ragged) - sx_run_steps(even)));
    sx_autoshared const SxResult *one = sx_run_result(ragged);
    sx_autoshared const SxResult *other = sx_run_result(even);
    assert_same_state(one, other);
  }
  sx_pool_release_cache(pool, taken);
}

static void test_timeline_replays(gconstpointer pairing) {
  SxRandom random = {3};
  sx_autoshared const SxDataset *data = sx_test_shape("moons", 90, 0.4, &random);
  SxParams params = params_of(pairing, "C=10 batch=2 chunk=2");
  sx_autoshared const SxSettings *settings = sx_settings_new(&params, NULL);
  g_autoptr(SxRun) run = start(data, params, NULL);
  g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func((GDestroyNotify)sx_shared_unref);
  while (!sx_run_is_finished(run) && states->len < 100) {
    sx_run_step(run);
    g_ptr_array_add(states, (gpointer)sx_run_result(run));
  }
  g_autoptr(SxTimeline) timeline = sx_timeline_new(data, settings, NULL);
  for (guint visit = 0; visit < 12; visit++) {
    const SxResult *known = states->pdata[sx_random_below(&random, states->len)];
    sx_autoshared const SxResult *found = NULL;
    while (!found)
      found = sx_timeline_seek(timeline, known->snapshot->steps, 0);
    assert_same_state(found, known);
    g_assert_nonnull(found->event.id);
    g_assert_cmpmem(found->event.points, sizeof found->event.points, known->event.points,
                    sizeof known->event.points);
  }
}

/* On XOR a vast C is never reached, and each two steps raise Σα by 16. */
static void test_million_steps(gconstpointer assignments) {
  static const guint64 visits[] = {1000000, 31, 999999, 500000, 1000000, 31};
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({0, 0, 1}, {1, 1, 1}, {0, 1, 0}, {1, 0, 0});
  sx_autoshared const SxSettings *settings = sx_test_settings(data, assignments);
  g_autoptr(SxTimeline) timeline = sx_timeline_new(data, settings, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(visits); i++) {
    sx_autoshared const SxResult *found = sx_timeline_seek(timeline, visits[i], SX_NO_DEADLINE);
    const double *alphas = found->alphas;
    g_assert_cmpuint(found->snapshot->steps, ==, visits[i]);
    g_assert_cmpfloat_with_epsilon(alphas[0] + alphas[1] + alphas[2] + alphas[3], 8.0 * visits[i],
                                   4.5);
  }
}

static void test_keerthi_takes_one_step(void) {
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({3, 3, 1}, {4, 3, 1}, {1, 1, 0});
  sx_autoshared const SxSnapshot *snapshot = fit(data, "solver=keerthi kernel=linear C=inf");
  sx_assert_line(snapshot, 0.5, 0.5, -2);
  g_assert_cmpuint(snapshot->steps, ==, 1);
  g_assert_cmpfloat(figure(snapshot, SX_KERNEL_EVALUATIONS), ==, 6);
  g_assert_cmpfloat(figure(snapshot, SX_THRESHOLD_UP), ==, -2);
  g_assert_cmpfloat(figure(snapshot, SX_THRESHOLD_LOW), ==, -2);
  g_assert_cmpfloat(figure(snapshot, SX_PRIMAL_OBJECTIVE), ==, 0.25);
}

/* Only the working set moves, and it has the size that was asked for. */
static void test_working_sets(gconstpointer assignments) {
  sx_autoshared const SxDataset *data = sx_test_shape("moons", 50, 0.3, &(SxRandom){4});
  sx_autoshared const SxProblem *problem = sx_test_problem(data, assignments, NULL);
  g_autoptr(SxStepper) stepper = create(problem, NULL);
  sx_autoshared const SxSnapshot *before = sx_stepper_snapshot(stepper);
  while (stepper->status == SX_STATUS_RUNNING) {
    SxEvent event = {0};
    sx_stepper_step(stepper, sx_budget_steps(1), &event);
    const SxSnapshot *after = sx_stepper_snapshot(stepper);
    const double *working = sx_snapshot_array(after, SX_WORKING),
                 *old = sx_snapshot_array(before, SX_ALPHAS);
    double size = 0, n_support = 0;
    for (gsize i = 0; i < data->n_rows; i++) {
      g_assert_true(working[i] || old[i] == sx_snapshot_array(after, SX_ALPHAS)[i]);
      size += working[i];
      n_support += old[i] > 0;
    }
    g_assert_cmpfloat(size, ==, sx_numbers_get(&event.numbers, "size"));
    double added = sx_numbers_get(&event.numbers, "added");
    g_assert_cmpfloat(size, ==, added > 0 ? n_support + added : 11);
    g_assert_cmpfloat(added, <=, 11);
    sx_shared_take(&before, after);
  }
}

static void test_incremental_is_approximate(void) {
  sx_autoshared const SxDataset *data =
      SX_TEST_DATASET({0, 1, 1}, {6, 2, 1}, {0, -1, 0}, {4, 1, 0});
  sx_autoshared const SxSnapshot *two =
      fit(data, "solver=incremental batch=3 kernel=linear C=inf tol=1e-9");
  sx_assert_line(two, -0.5, 1, 0);
  g_assert_cmpfloat(sx_snapshot_array(two, SX_SCORES)[1], <, 0);
  g_assert_cmpmem(sx_snapshot_array(two, two->opacities->array), 4 * sizeof(double),
                  ((double[]){1, 0, 1, 1}), 4 * sizeof(double));
  g_assert_cmpint(two->notices, ==, SX_NOTICE_APPROXIMATE | SX_NOTICE_HARD_MARGIN);
  g_assert_false(sx_numbers_has(&two->scalars, SX_DUALITY_GAP));
  sx_autoshared const SxSnapshot *one =
      fit(data, "solver=incremental batch=4 kernel=linear C=inf tol=1e-9");
  sx_assert_line(one, -0.5, 3, -2);

  sx_autoshared const SxDataset *moons = sx_test_shape("moons", 120, 0.3, &(SxRandom){5});
  sx_autoshared const SxSnapshot *exact = fit(moons, "tol=1e-8");
  sx_autoshared const SxSnapshot *whole = fit(moons, "solver=incremental batch=120 tol=1e-8");
  sx_autoshared const SxSnapshot *rough = fit(moons, "solver=incremental batch=5 tol=1e-8");
  sx_assert_same_fit(whole, exact, 1e-6);
  sx_assert_true_state(rough);
  g_assert_cmpfloat(figure(rough, SX_DUAL_OBJECTIVE), <, figure(exact, SX_DUAL_OBJECTIVE));
}

static void test_direct_drops_a_guess(void) {
  sx_autoshared const SxDataset *data =
      SX_TEST_DATASET({-3, 1, 1}, {3, 1, 1}, {0, 2, 1}, {0, -1, 0});
  static const char *const settings[] = {"solver=direct kernel=linear C=1e6",
                                         "solver=direct kernel=linear C=inf"};
  for (gsize i = 0; i < G_N_ELEMENTS(settings); i++) {
    sx_autoshared const SxProblem *problem = sx_test_problem(data, settings[i], NULL);
    g_autoptr(SxStepper) stepper = create(problem, NULL);
    SxEvent event = {0};
    sx_stepper_step(stepper, sx_budget_steps(1), &event);
    g_assert_cmpuint(event.points[0], ==, 3);
    g_assert_cmpfloat(sx_numbers_get(&event.numbers, "distance"), ==, 3);
    while (stepper->status == SX_STATUS_RUNNING)
      sx_stepper_step(stepper, sx_budget_steps(1), &event);
    g_assert_cmpuint(event.points[1], ==, 3);
    sx_autoshared const SxSnapshot *snapshot = sx_stepper_snapshot(stepper);
    sx_assert_line(snapshot, 0, 1, 0);
    g_assert_cmpint(snapshot->notices, ==,
                    SX_NOTICE_SQUARED_SLACK | (i == 1 ? SX_NOTICE_HARD_MARGIN : 0));
  }
}

/* The optimum of the squared-slack problem is the one place where α = C·max(0, 1 − y·f). */
static void test_direct_solves_squared_slack(void) {
  static const char *const kernels[] = {"linear", "rbf gamma=0.7", "poly gamma=0.3"};
  SxRandom random = {6};
  for (gsize trial = 0; trial < 19; trial++) {
    /* The last has more support vectors than the dense system takes. */
    gboolean is_large = trial == 18;
    double cost = is_large ? 0.01 : pow(10, sx_random_uniform(&random, -2, 4)), objective = 0;
    sx_autoshared const SxDataset *data =
        is_large ? sx_test_shape("overlap", 1200, 1.5, &random)
                 : sx_test_shape("moons", 10 + 6 * trial, 0.4, &random);
    g_autofree char *assignments =
        g_strdup_printf("solver=direct tol=1e-7 kernel=%s C=%.17g", kernels[trial % 3], cost);
    sx_autoshared const SxSnapshot *snapshot = fit(data, assignments);
    g_assert_cmpint(snapshot->status, ==, SX_STATUS_CONVERGED);
    g_autofree double *c = sx_test_coefficients(snapshot);
    g_autofree double *products = sx_oracle_products(snapshot->problem, c);
    double bias = sx_expansion_of(snapshot->predictor)->bias, sum = 0;
    for (gsize i = 0; i < data->n_rows; i++) {
      double slack = MAX(0, 1 - sx_problem_sign(snapshot->problem, i) * (products[i] + bias));
      g_assert_cmpfloat_with_epsilon(fabs(c[i]) / cost, slack, 1e-6);
      g_assert_cmpfloat(sx_snapshot_array(snapshot, SX_SUPPORT)[i], ==, c[i] != 0);
      objective += c[i] * products[i] / 2 + cost * slack * slack / 2;
      sum += c[i];
    }
    g_assert_cmpfloat_with_epsilon(sum, 0, 1e-8 * cost);
    g_assert_cmpfloat_with_epsilon(figure(snapshot, SX_DUAL_OBJECTIVE), objective,
                                   1e-6 * objective);
  }
}

static void test_starts(gconstpointer data) {
  const Pairing *pairing = data;
  sx_autoshared const SxDataset *points = sx_test_shape("moons", 40, 0.3, &(SxRandom){7});
  g_autofree char *assignments = g_strconcat("solver=", pairing->solver->about.id, NULL);
  sx_autoshared const SxProblem *problem = sx_test_problem(points, assignments, NULL);
  sx_autoshared const SxSnapshot *cold = sx_test_fit(problem, NULL);
  sx_autoshared const SxResult *other = finish(points, (SxParams){0});
  sx_autoshared const SxSettings *settings = sx_settings_new(&problem->params, NULL);
  g_autoptr(SxRun) switched = sx_run_new(points, settings, SX_RUN_FASTEST, other, NULL);
  sx_run_finish(switched, NULL, NULL);
  sx_autoshared const SxSnapshot *again = sx_test_fit(problem, cold);
  g_assert_cmpuint(sx_run_steps(switched), ==, cold->steps);
  g_assert_cmpuint(again->steps, ==, pairing->solver->departure ? cold->steps : 0);
  g_assert_cmpint(sx_numbers_has(&again->scalars, SX_STARTED_WARM), ==, again->steps == 0);
}

static void test_refusal(void) {
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({0, 0, 0}, {1, 0, 1});
  SxParams params = sx_test_params("solver=direct kernel=sigmoid");
  sx_autoshared const SxResult *refused = finish(data, params);
  g_assert_true(g_pattern_match_simple("*direct*sigmoid*", refused->failure));
  g_assert_false(sx_settings_offer(&params, &sx_solver_param,
                                   (guint)sx_params_get(&params, &sx_solver_param)));
  sx_settings_reconcile(&params);
  sx_autoshared const SxResult *mended = finish(data, params);
  g_assert_nonnull(mended->model);
}

static void add(Pairing pairing, const char *name, GTestDataFunc test) {
  g_autofree char *path = g_strdup_printf("/conformance/%s/%s/%s", pairing.learner->id,
                                          pairing.solver ? pairing.solver->about.id : "-", name);
  g_test_add_data_func_full(path, g_memdup2(&pairing, sizeof pairing), test, g_free);
}

static void add_learner(const SxDescriptor *learner, gboolean is_default) {
  SxParams params = params_of(&(Pairing){learner}, "kernel=linear");
  SxParamList list = sx_settings_list(&params, 2);
  if (!sx_param_list_find(&list, sx_solver_param.id)) {
    add((Pairing){learner}, "degenerate", test_degenerate);
    return;
  }
  for (guint choice = 0; sx_solver_param.choices[choice]; choice++) {
    Pairing pairing = {learner, (const SxSolverType *)sx_solver_param.choices[choice]};
    if (!sx_settings_offer(&params, &sx_solver_param, choice))
      continue;
    add(pairing, "degenerate", test_degenerate);
    if (pairing.solver->about.replayed_as)
      continue;
    if (!pairing.solver->departure)
      add(pairing, "same-optimum", test_same_optimum);
    if (!is_default)
      continue;
    add(pairing, "path-is-fixed", test_path_is_fixed);
    add(pairing, "timeline-replays", test_timeline_replays);
    add(pairing, "starts", test_starts);
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  for (const SxDescriptor *const *learner = sx_learner_param.choices; *learner; learner++)
    add_learner(*learner, *learner == sx_params_get_choice(&(SxParams){0}, &sx_learner_param));
  g_test_add_data_func("/smo/million-steps", "kernel=linear C=1e10 solver=smo", test_million_steps);
  g_test_add_func("/keerthi/one-step", test_keerthi_takes_one_step);
  g_test_add_data_func("/chunking/sets", "solver=chunking chunk=11", test_working_sets);
  g_test_add_data_func("/osuna/sets", "solver=osuna working-set=11", test_working_sets);
  g_test_add_data_func("/incremental/sets", "solver=incremental batch=11", test_working_sets);
  g_test_add_func("/incremental/approximate", test_incremental_is_approximate);
  g_test_add_func("/direct/drops-a-guess", test_direct_drops_a_guess);
  g_test_add_func("/direct/squared-slack", test_direct_solves_squared_slack);
  g_test_add_func("/conformance/refusal", test_refusal);
  return g_test_run();
}
