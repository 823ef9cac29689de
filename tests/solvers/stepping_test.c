/* Steps, pauses, clones and warm starts. */
#include "engine/learners/learner.h"
#include "engine/model/expansion.h"
#include "tests/support/machines.h"
#include "tests/support/oracle.h"

#include <math.h>

static SxStepper *create(const SxProblem *problem, const SxSnapshot *warm) {
  const SxStepperType *learner = sx_params_get_choice(&problem->params, &sx_learner_param);
  return learner->create(problem, warm, NULL);
}

static void test_first_pair(void) {
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({3, 3, 1}, {4, 3, 1}, {1, 1, 0});
  sx_autoshared const SxProblem *problem =
      sx_test_problem(data, "solver=smo kernel=linear C=0.1", NULL);
  g_autoptr(SxStepper) stepper = create(problem, NULL);
  SxEvent event = {0};
  sx_stepper_step(stepper, sx_budget_steps(1), &event);
  g_assert_cmpstr(event.id, ==, SX_EVENT_PAIR);
  g_assert_cmpmem(event.points, event.n_points * sizeof(guint32), ((guint32[]){1, 3}),
                  2 * sizeof(guint32));
  g_assert_cmpfloat(sx_numbers_get(&event.numbers, "violation"), ==, 2);
  g_assert_cmpfloat(sx_numbers_get(&event.numbers, "step"), ==, 0.1);
  g_assert_cmpfloat(sx_numbers_get(&event.numbers, "clipped"), ==, 1);
  g_assert_cmpfloat(sx_numbers_get(&event.numbers, "alpha_j"), ==, 0.1);
  g_assert_cmpint(stepper->status, ==, SX_STATUS_CONVERGED);
}

/* An unclipped step gains half of violation × step, and no step loses. */
static void test_every_pair(void) {
  sx_autoshared const SxDataset *data = sx_test_shape("moons", 40, 0.3, &(SxRandom){1});
  sx_autoshared const SxProblem *problem = sx_test_problem(data, "solver=smo C=3", NULL);
  g_autoptr(SxStepper) stepper = create(problem, NULL);
  for (double objective = 0; stepper->status == SX_STATUS_RUNNING;) {
    SxEvent event = {0};
    sx_stepper_step(stepper, sx_budget_steps(1), &event);
    sx_autoshared const SxSnapshot *snapshot = sx_stepper_snapshot(stepper);
    sx_assert_true_state(snapshot);
    g_assert_cmpfloat(sx_snapshot_array(snapshot, SX_ALPHAS)[event.points[0] - 1], ==,
                      sx_numbers_get(&event.numbers, "alpha_i"));
    double gain = sx_numbers_get(&snapshot->scalars, SX_DUAL_OBJECTIVE) - objective;
    double least =
        sx_numbers_get(&event.numbers, "violation") * sx_numbers_get(&event.numbers, "step") / 2;
    g_assert_cmpfloat(gain, >, least - 1e-12);
    if (sx_numbers_get(&event.numbers, "clipped") == 0)
      g_assert_cmpfloat(gain, <, least + 1e-12);
    objective += gain;
  }
}

/* Runs in ragged slices on three threads, going on from clones and taking snapshots. */
static const SxSnapshot *fit_raggedly(const SxProblem *problem, const SxSnapshot *warm,
                                      SxRandom *random) {
  g_autoptr(SxStepper) stepper = create(problem, warm);
  for (guint slice = 1; stepper->status == SX_STATUS_RUNNING; slice++) {
    guint64 before = stepper->steps, allowed = 1 + sx_random_below(random, 20);
    sx_stepper_step(stepper, (SxBudget){allowed, slice % 3 ? 0 : SX_NO_DEADLINE}, NULL);
    g_assert_true(stepper->steps >= before && stepper->steps <= before + allowed);
    if (slice % 25 == 1) {
      SxStepper *copy = sx_stepper_clone(stepper);
      sx_stepper_free(stepper);
      stepper = copy;
    }
    if ((slice & (slice - 1)) == 0) {
      sx_autoshared const SxSnapshot *snapshot = sx_stepper_snapshot(stepper);
      sx_assert_true_state(snapshot);
    }
  }
  return sx_stepper_snapshot(stepper);
}

static void test_path_is_fixed(void) {
  static const char *const settings[] = {"solver=smo C=3", "solver=auto C=300",
                                         "solver=auto gamma=5", "solver=smo gamma=4"};
  SxRandom random = {2};
  g_autoptr(SxPool) pool = sx_pool_new(3);
  /* With the budget taken, columns are computed again and again. */
  gsize taken = sx_pool_reserve_cache(pool, G_MAXSIZE);
  sx_autoshared const SxDataset *data = sx_test_shape("moons", 900, 0.25, &random);
  sx_autoshared const SxSnapshot *last = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS(settings); i++) {
    const SxSnapshot *warm = i < 2 ? NULL : last;
    sx_autoshared const SxProblem *alone = sx_test_problem(data, settings[i], NULL);
    sx_autoshared const SxProblem *shared = sx_test_problem(data, settings[i], pool);
    sx_autoshared const SxSnapshot *ragged = fit_raggedly(shared, warm, &random);
    sx_shared_take(&last, sx_test_fit(alone, warm));
    g_assert_cmpuint(ragged->steps, ==, last->steps);
    sx_assert_same_fit(ragged, last, 0);
  }
  sx_pool_release_cache(pool, taken);
}

static double find_accuracy(const SxSnapshot *snapshot) {
  const double *scores = sx_snapshot_array(snapshot, SX_SCORES);
  double correct = 0;
  for (gsize i = 0; i < snapshot->problem->points->count; i++)
    correct += sx_class_of_score(scores[i]) == snapshot->problem->labels[i];
  return correct / snapshot->problem->points->count;
}

/* A long fit shows a good boundary well before its end, and a refit does from its start. */
static void test_early_pictures(void) {
  sx_autoshared const SxDataset *data = sx_test_shape("moons", 6000, 0.25, &(SxRandom){3});
  sx_autoshared const SxProblem *first = sx_test_problem(data, "C=100", NULL);
  g_autoptr(SxStepper) stepper = create(first, NULL);
  sx_autoshared const SxSnapshot *early = sx_stepper_snapshot(stepper);
  while (early->notices & SX_NOTICE_FLAT) {
    for (guint slice = 0; slice < 20; slice++)
      sx_stepper_step(stepper, sx_budget_time(0), NULL);
    sx_shared_take(&early, sx_stepper_snapshot(stepper));
  }
  sx_assert_true_state(early);
  g_assert_cmpfloat(find_accuracy(early), >, 0.9);
  sx_stepper_step(stepper, SX_UNLIMITED, NULL);
  g_assert_cmpuint(early->steps, <, stepper->steps / 2);

  sx_autoshared const SxSnapshot *fitted = sx_stepper_snapshot(stepper);
  sx_autoshared const SxProblem *second = sx_test_problem(data, "C=100 gamma=20", NULL);
  g_autoptr(SxStepper) next = create(second, fitted);
  sx_autoshared const SxSnapshot *waiting = sx_stepper_snapshot(next);
  g_assert_true(waiting->predictor == fitted->predictor);
  g_assert_false(sx_numbers_has(&waiting->scalars, SX_DUAL_OBJECTIVE));
  sx_autoshared const SxSnapshot *resumed = sx_test_fit(second, waiting);
  g_assert_cmpint(resumed->status, ==, SX_STATUS_CONVERGED);
  g_assert_cmpfloat(sx_numbers_get(&resumed->scalars, SX_DUALITY_GAP), <, 1e-4);
}

/* A drawing under the user's hand. The first two points keep both classes alive. */
typedef struct {
  SxTestPoint points[100];
  guint32 ids[100], next_id;
  gsize count;
  const char *kernel;
  double cost;
} Drawing;

static void add_point(Drawing *drawing, SxRandom *random) {
  guint8 label = drawing->next_id % 2;
  drawing->points[drawing->count] =
      (SxTestPoint){sx_random_normal(random) + label, sx_random_normal(random), label};
  drawing->ids[drawing->count++] = drawing->next_id++;
}

static void remove_point(Drawing *drawing, gsize point) {
  for (drawing->count--; point < drawing->count; point++) {
    drawing->points[point] = drawing->points[point + 1];
    drawing->ids[point] = drawing->ids[point + 1];
  }
}

static Drawing draw(SxRandom *random) {
  Drawing drawing = {.kernel = "rbf", .cost = 1};
  while (drawing.count < 50)
    add_point(&drawing, random);
  return drawing;
}

static void edit(Drawing *drawing, SxRandom *random) {
  static const char *const kernels[] = {"rbf", "rbf gamma=0.2", "linear", "poly"};
  gsize point = 2 + sx_random_below(random, drawing->count - 2), kind = sx_random_below(random, 41);
  if (kind < 8 && drawing->count < G_N_ELEMENTS(drawing->points))
    add_point(drawing, random);
  else if (kind < 16 && drawing->count > 10)
    remove_point(drawing, point);
  else if (kind < 20)
    drawing->points[point].label ^= 1;
  else if (kind < 34)
    drawing->points[point].x = sx_random_normal(random);
  else if (kind < 40)
    drawing->cost = pow(10, sx_random_uniform(random, -2, 4));
  else
    drawing->kernel = kernels[sx_random_below(random, G_N_ELEMENTS(kernels))];
}

static const SxSnapshot *fit_drawing(const Drawing *drawing, const char *more,
                                     const SxSnapshot *warm) {
  sx_autoshared const SxDataset *plain = sx_test_dataset(drawing->points, drawing->count);
  SxDataset parts = sx_dataset_parts(plain);
  sx_shared_take(&parts.ids, sx_shared_copy(drawing->ids, sizeof drawing->ids));
  sx_autoshared const SxDataset *data = sx_dataset_new(&parts);
  g_autofree char *assignments =
      g_strdup_printf("kernel=%s C=%g %s", drawing->kernel, drawing->cost, more);
  sx_autoshared const SxProblem *problem = sx_test_problem(data, assignments, NULL);
  return sx_test_fit(problem, warm);
}

static void test_thousand_edits(void) {
  SxRandom random = {4};
  Drawing drawing = draw(&random);
  sx_autoshared const SxSnapshot *warm = NULL;
  guint64 warm_steps = 0, cold_steps = 0;
  for (guint i = 0; i < 1000; i++) {
    edit(&drawing, &random);
    /* Now and then the start is an unfinished state of the other solver. */
    if (i % 10 == 5)
      sx_shared_take(&warm, fit_drawing(&drawing, "solver=smo max-steps=3", warm));
    sx_shared_take(&warm, fit_drawing(&drawing, "tol=1e-6", warm));
    sx_autoshared const SxSnapshot *cold = fit_drawing(&drawing, "tol=1e-6", NULL);
    sx_assert_optimal(warm);
    sx_assert_same_fit(warm, cold, 1e-3);
    warm_steps += warm->steps;
    cold_steps += cold->steps;
  }
  g_assert_cmpuint(warm_steps, <, cold_steps / 4);
}

static void test_idle_point_moves_nothing(gconstpointer solver) {
  Drawing drawing = draw(&(SxRandom){5});
  sx_autoshared const SxSnapshot *before = fit_drawing(&drawing, solver, NULL);
  gsize idle = 2;
  while (sx_snapshot_array(before, SX_ALPHAS)[idle] > 0)
    idle++;
  remove_point(&drawing, idle);
  sx_autoshared const SxSnapshot *after = fit_drawing(&drawing, solver, before);
  g_assert_cmpuint(after->steps, ==, 0);
  for (gsize i = 0; i < drawing.count; i++)
    g_assert_cmpfloat_with_epsilon(sx_snapshot_array(after, SX_SCORES)[i],
                                   sx_snapshot_array(before, SX_SCORES)[i + (i >= idle)], 1e-14);
}

static void test_strange_starts(void) {
  static const char *const settings[] = {"learner=perceptron max-steps=9",
                                         "C=1e-12",
                                         "C=1e4",
                                         "C=1e12",
                                         "C=1",
                                         "kernel=sigmoid",
                                         "kernel=linear"};
  sx_autoshared const SxSnapshot *warm = NULL;
  for (gsize i = 0; i < 3 * G_N_ELEMENTS(settings); i++) {
    sx_autoshared const SxDataset *data = sx_test_clouds(60, 2 + i / 10, 2, &(SxRandom){i / 8});
    sx_autoshared const SxProblem *problem =
        sx_test_problem(data, settings[i % G_N_ELEMENTS(settings)], NULL);
    sx_shared_take(&warm, sx_test_fit(problem, warm));
    if (i % G_N_ELEMENTS(settings) > 0)
      sx_assert_optimal(warm);
  }
}

static void test_blank_start(void) {
  sx_autoshared const SxDataset *data = sx_test_shape("moons", 30, 0.3, &(SxRandom){7});
  sx_autoshared const SxProblem *problem = sx_test_problem(data, "C=2", NULL);
  g_autoptr(SxStepper) unstarted = create(problem, NULL);
  sx_autoshared const SxSnapshot *blank = sx_stepper_snapshot(unstarted);
  sx_autoshared const SxSnapshot *snapshot = sx_test_fit(problem, blank);
  sx_assert_optimal(snapshot);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/stepping/first-pair", test_first_pair);
  g_test_add_func("/stepping/every-pair", test_every_pair);
  g_test_add_func("/stepping/path-is-fixed", test_path_is_fixed);
  g_test_add_func("/stepping/early-pictures", test_early_pictures);
  g_test_add_func("/warm/thousand-edits", test_thousand_edits);
  g_test_add_data_func("/warm/auto/idle-point-moves-nothing", "solver=auto",
                       test_idle_point_moves_nothing);
  g_test_add_data_func("/warm/smo/idle-point-moves-nothing", "solver=smo",
                       test_idle_point_moves_nothing);
  g_test_add_func("/warm/blank-start", test_blank_start);
  g_test_add_func("/warm/strange-starts", test_strange_starts);
  return g_test_run();
}
