#include "engine/base/random.h"
#include "engine/learners/hulls.h"
#include "tests/support/fixtures.h"

#include <math.h>

static const SxDataset *textbook(void) {
  return SX_TEST_DATASET({3, 3, 1}, {4, 3, 1}, {1, 1, 0});
}

static const SxDataset *parity(void) {
  return SX_TEST_DATASET({1, 1, 1}, {-1, -1, 1}, {1, -1, 0}, {-1, 1, 0});
}

static double scalar(const SxResult *result, const char *name) {
  g_assert_true(sx_numbers_has(&result->snapshot->scalars, name));
  return sx_numbers_get(&result->snapshot->scalars, name);
}

static SxRun *watch(const SxDataset *data, const char *assignments) {
  sx_autoshared const SxSettings *settings = sx_test_settings(data, assignments);
  return sx_run_new(data, settings, SX_RUN_WATCHED, NULL, NULL);
}

static const SxResult *next_step(SxRun *run) {
  g_assert_false(sx_run_is_finished(run));
  sx_run_step(run);
  return sx_run_result(run);
}

static void assert_plane(const SxResult *result, double w1, double w2, double bias) {
  double w[2], b = 0;
  g_assert_true(sx_model_get_plane(result->model, w, &b));
  g_assert_cmpfloat(w[0], ==, w1);
  g_assert_cmpfloat(w[1], ==, w2);
  g_assert_cmpfloat(b, ==, bias);
}

/* Example 2.1 of Li Hang's Statistical Learning Methods. */
static void test_textbook_table(gconstpointer assignments) {
  static const struct {
    guint32 point;
    double w, b;
  } table[] = {{1, 3, 1}, {3, 2, 0}, {3, 1, -1}, {3, 0, -2}, {1, 3, -1}, {3, 2, -2}, {3, 1, -3}};
  sx_autoshared const SxDataset *data = textbook();
  g_autoptr(SxRun) run = watch(data, assignments);
  for (gsize i = 0; i < G_N_ELEMENTS(table); i++) {
    sx_autoshared const SxResult *result = next_step(run);
    g_assert_cmpfloat(scalar(result, SX_NOVIKOFF_BOUND), ==, 117);
    g_assert_cmpuint(result->event.points[0], ==, table[i].point);
    assert_plane(result, table[i].w, table[i].w, table[i].b);
    g_assert_cmpint((result->notices & SX_NOTICE_FLAT) != 0, ==, table[i].w == 0);
  }
  g_assert_true(sx_run_is_finished(run));
}

static void test_converged_means_a_clean_pass(void) {
  sx_autoshared const SxDataset *data =
      SX_TEST_DATASET({10, 0, 0}, {11, 0, 0}, {12, 0, 1}, {13, 0, 1});
  sx_autoshared const SxResult *result = sx_test_result(data, "learner=perceptron");
  g_assert_cmpint(result->snapshot->status, ==, SX_STATUS_CONVERGED);
  g_assert_cmpuint(result->snapshot->steps, ==, 277);
  g_assert_cmpfloat(sx_numbers_get(&result->snapshot->scalars, SX_EPOCHS), ==, 129);
  assert_plane(result, 2, 0, -23);

  sx_autoshared const SxResult *slower = sx_test_result(data, "learner=perceptron rate=0.1");
  g_assert_cmpuint(slower->snapshot->steps, ==, 277);
  assert_plane(slower, 0.1 * 2, 0, 0.1 * -23);
}

static void test_predecessor_and_loss(void) {
  sx_autoshared const SxDataset *data = textbook();
  g_autoptr(SxRun) run = watch(data, "learner=perceptron");
  sx_autoshared const SxResult *first = next_step(run), *second = next_step(run);
  g_assert_cmpfloat(scalar(first, SX_LOSS), ==, 7);
  g_assert_cmpfloat(scalar(second, SX_LOSS), ==, 4);
  g_assert_cmpuint(second->snapshot->n_overlays, ==, 1);
  g_assert_cmpmem(second->snapshot->overlays->values, 3 * sizeof(double),
                  ((const double[]){3, 3, 1}), 3 * sizeof(double));
}

static void test_batch_gradient(void) {
  sx_autoshared const SxDataset *data = textbook();
  sx_autoshared const SxResult *result = sx_test_result(data, "learner=batch-perceptron");
  g_assert_cmpint(result->snapshot->status, ==, SX_STATUS_CONVERGED);
  g_assert_cmpuint(result->snapshot->steps, ==, 12);
  assert_plane(result, 3, 1, -7);
  g_assert_false(sx_numbers_has(&result->snapshot->scalars, SX_NOVIKOFF_BOUND));
}

static void test_dual_form(void) {
  sx_autoshared const SxDataset *data = textbook(), *crossed = parity();
  sx_autoshared const SxResult *linear =
      sx_test_result(data, "learner=kernel-perceptron kernel=linear");
  g_assert_cmpmem(linear->sizes, 3 * sizeof(double), ((const double[]){2, 0, 5}),
                  3 * sizeof(double));
  sx_autoshared const SxResult *lifted =
      sx_test_result(crossed, "learner=kernel-perceptron kernel=poly degree=2");
  g_assert_cmpint(lifted->snapshot->status, ==, SX_STATUS_CONVERGED);

  sx_autoshared const SxDataset *moons = sx_test_generate("moons", 200, 0.15);
  sx_autoshared const SxResult *curved =
      sx_test_result(moons, "learner=kernel-perceptron gamma=2 rate=0.3");
  g_assert_cmpuint(curved->train_correct, ==, moons->n_rows);
  double scores[200];
  sx_predictor_score(curved->model->predictor, curved->snapshot->problem->points, scores);
  for (gsize i = 0; i < moons->n_rows; i++)
    g_assert_cmpfloat_with_epsilon(scores[i], curved->scores[i], 1e-9);
}

static void test_starts(void) {
  sx_autoshared const SxDataset *data = textbook();
  g_autoptr(SxRun) run = watch(data, "learner=perceptron rate=0.5 start=-1,0.5,2");
  sx_autoshared const SxResult *start = sx_run_result(run), *first = next_step(run);
  assert_plane(start, -1, 0.5, 2);
  assert_plane(first, 1, 2, 2.5);
  g_assert_false(sx_numbers_has(&first->snapshot->scalars, SX_NOVIKOFF_BOUND));

  sx_autoshared const SxResult *one = sx_test_result(data, "learner=perceptron start=random");
  sx_autoshared const SxResult *other =
      sx_test_result(data, "learner=perceptron start=random seed=2");
  g_assert_cmpfloat(one->scores[0], !=, other->scores[0]);
  sx_autoshared const SxDataset *wide =
      sx_dataset_select_features(data, (const gsize[]){0, 1, 0}, 3);
  sx_autoshared const SxResult *refused = sx_test_result(wide, "learner=pocket start=typed");
  g_assert_cmpint(refused->outcome, ==, SX_OUTCOME_FAILED);
}

static void test_xor_stops_with_proof(void) {
  static const char *const learners[] = {"learner=perceptron", "learner=batch-perceptron",
                                         "learner=pocket",
                                         "learner=kernel-perceptron kernel=linear"};
  sx_autoshared const SxDataset *data = parity();
  for (gsize i = 0; i < G_N_ELEMENTS(learners); i++) {
    sx_autoshared const SxResult *result = sx_test_result(data, learners[i]);
    const SxSnapshot *snapshot = result->snapshot;
    g_assert_cmpint(snapshot->status, ==, SX_STATUS_NOT_SEPARABLE);
    g_assert_cmpuint(snapshot->steps, >=, 50);
    g_assert_true(result->notices & SX_NOTICE_HULLS_OVERLAP);
    g_assert_cmpint(snapshot->overlays[1].shape, ==, SX_SHAPE_POLYGON);
    g_assert_cmpint(snapshot->overlays[2].shape, ==, SX_SHAPE_PLACE);
    g_assert_cmpfloat(hypot(snapshot->overlays[2].values[0], snapshot->overlays[2].values[1]), <,
                      1e-9);
  }
}

static void test_a_thin_gap_is_no_overlap(void) {
  sx_autoshared const SxDataset *data =
      SX_TEST_DATASET({0, 0, 0}, {2, 2, 0}, {1, 1 + 1e-6, 1}, {0, 2, 1});
  sx_autoshared const SxResult *result = sx_test_result(data, "learner=perceptron max-steps=200");
  g_assert_cmpint(result->snapshot->status, !=, SX_STATUS_NOT_SEPARABLE);
}

static void test_the_pocket_never_gets_worse(void) {
  sx_autoshared const SxDataset *crossed = parity(), *data = sx_test_generate("overlap", 80, 1.5);
  sx_autoshared const SxResult *best = sx_test_result(crossed, "learner=pocket order=random");
  g_assert_cmpfloat(scalar(best, SX_ERRORS), ==, 1);

  g_autoptr(SxRun) run = watch(data, "learner=pocket max-steps=300");
  g_autoptr(SxRun) plain = watch(data, "learner=perceptron max-steps=300");
  double fewest = sx_numbers_get((SxNumbers[]){sx_run_figures(plain)}, SX_ERRORS);
  while (!sx_run_is_finished(plain)) {
    sx_autoshared const SxResult *kept = next_step(run), *latest = next_step(plain);
    fewest = MIN(fewest, scalar(latest, SX_ERRORS));
    g_assert_cmpfloat(scalar(kept, SX_ERRORS), ==, fewest);
  }
}

/* The least distance of a point from the line, negative on the wrong side. */
static double clearance(const SxDataset *data, const double *line) {
  double least = INFINITY;
  for (gsize row = 0; row < data->n_rows; row++)
    least = MIN(least, (2 * data->labels[row] - 1) *
                           (line[0] * sx_dataset_feature(data, 0)[row] +
                            line[1] * sx_dataset_feature(data, 1)[row] + line[2]));
  return least / hypot(line[0], line[1]);
}

static void test_many_solutions(void) {
  sx_autoshared const SxDataset *data = sx_test_generate("separable", 300, 1);
  sx_autoshared const SxResult *fan =
      sx_test_result(data, "learner=perceptron many-solutions=true");
  sx_autoshared const SxResult *svm = sx_test_result(data, "kernel=linear C=1e6 tol=1e-9");
  const SxOverlay *lines = fan->snapshot->overlays;
  guint count = (guint)scalar(fan, SX_SOLUTIONS);
  g_assert_cmpuint(count, ==, 24);
  double widest = clearance(data, lines[count].values);
  g_assert_cmpfloat_with_epsilon(2 * widest, scalar(svm, SX_MARGIN_WIDTH), 1e-6);
  for (guint i = 0; i < count; i++) {
    g_assert_cmpfloat(clearance(data, lines[i].values), >, 0);
    g_assert_cmpfloat(clearance(data, lines[i].values), <, widest);
    g_assert_cmpfloat(lines[i].values[0], !=, lines[i + 1].values[0]);
  }
}

/* On a small grid, so that many are collinear, coincident or equally far apart. */
static const SxDataset *scatter(SxRandom *random, gsize count, guint n_classes) {
  g_autofree SxTestPoint *points = g_new(SxTestPoint, count);
  for (gsize i = 0; i < count; i++)
    points[i] = (SxTestPoint){(double)sx_random_below(random, 9),
                              (double)sx_random_below(random, 9), i % n_classes};
  return sx_test_dataset(points, count);
}

static double extent(const SxProblem *problem, guint label, double angle) {
  double most = -INFINITY;
  for (gsize i = 0; i < problem->points->count; i++)
    if (problem->labels[i] == label)
      most = MAX(most, cos(angle) * sx_points_feature(problem->points, 0)[i] +
                           sin(angle) * sx_points_feature(problem->points, 1)[i]);
  return most;
}

static void test_corners_reach_as_far_as_the_points(void) {
  SxRandom random = {1};
  for (gsize count = 2; count < 80; count++) {
    sx_autoshared const SxDataset *data = scatter(&random, count, 2);
    sx_autoshared const SxProblem *problem = sx_test_problem(data, "", NULL);
    sx_autoshared const SxProblem *corners = sx_hulls_corners(problem);
    g_assert_cmpuint(corners->points->count, <=, MIN(count, 30));
    for (guint turn = 0; turn < 200; turn++)
      g_assert_cmpfloat_with_epsilon(extent(corners, turn % 2, turn),
                                     extent(problem, turn % 2, turn), 1e-12);
  }
}

static void test_nearest_mean(void) {
  sx_autoshared const SxDataset *data = textbook(), *crossed = parity();
  sx_autoshared const SxResult *result = sx_test_result(data, "learner=nearest-mean");
  assert_plane(result, 2.5, 2, -9.625);
  sx_autoshared const SxResult *flat = sx_test_result(crossed, "learner=nearest-mean");
  g_assert_true(flat->notices & SX_NOTICE_FLAT);
  sx_autoshared const SxDataset *three =
      SX_TEST_DATASET({0, 0, 0}, {8, 0, 0}, {9, 0, 1}, {0, 9, 2});
  sx_autoshared const SxResult *many = sx_test_result(three, "learner=nearest-mean");
  g_assert_cmpmem(many->predicted, 4, ((const guint8[]){0, 1, 1, 2}), 4);
  g_assert_cmpuint(many->snapshot->n_overlays, ==, 3);
}

static guint vote_by_search(const SxDataset *data, gsize asked, guint k, guint n_classes) {
  const double *xs = sx_dataset_feature(data, 0), *ys = sx_dataset_feature(data, 1);
  guint votes[4] = {0}, first_rank[4] = {0}, rank = 0, winner = 0;
  for (guint squared = 0; squared <= 128; squared++)
    for (gsize row = 0; row < data->n_rows && rank < k; row++)
      if (pow(xs[row] - xs[asked], 2) + pow(ys[row] - ys[asked], 2) == squared) {
        rank++;
        if (votes[data->labels[row]]++ == 0)
          first_rank[data->labels[row]] = rank;
      }
  for (guint label = 1; label < n_classes; label++)
    if (votes[label] > votes[winner] ||
        (votes[label] == votes[winner] &&
         (n_classes == 2 || first_rank[label] < first_rank[winner])))
      winner = label;
  return winner;
}

static void test_neighbours_match_a_full_search(void) {
  static const guint sizes[] = {4, 16, 17, 33, 64, 65, 300}, ks[] = {1, 2, 7, 40};
  SxRandom random = {2};
  for (guint i = 0; i < G_N_ELEMENTS(sizes) * G_N_ELEMENTS(ks); i++) {
    guint k = ks[i % G_N_ELEMENTS(ks)], n_classes = 2 + i % 3;
    sx_autoshared const SxDataset *data = scatter(&random, sizes[i / G_N_ELEMENTS(ks)], n_classes);
    g_autofree char *settings = g_strdup_printf("learner=knn k=%u scale=none", k);
    sx_autoshared const SxResult *result = sx_test_result(data, settings);
    for (gsize row = 0; row < data->n_rows; row++)
      g_assert_cmpuint(result->predicted[row], ==, vote_by_search(data, row, k, n_classes));
  }
}

static void test_any_order_separates(void) {
  sx_autoshared const SxDataset *data = sx_test_generate("separable", 200, 1.5);
  double first_score = 0;
  gboolean answers_differ = FALSE;
  for (guint seed = 1; seed <= 10; seed++) {
    g_autofree char *settings = g_strdup_printf("learner=perceptron order=random seed=%u", seed);
    sx_autoshared const SxResult *result = sx_test_result(data, settings);
    g_assert_cmpuint(result->train_correct, ==, data->n_rows);
    g_assert_cmpfloat(result->snapshot->steps, <=, scalar(result, SX_NOVIKOFF_BOUND));
    first_score = seed == 1 ? result->scores[0] : first_score;
    answers_differ |= result->scores[0] != first_score;
  }
  g_assert_true(answers_differ);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/perceptron/textbook-table", "learner=perceptron", test_textbook_table);
  g_test_add_data_func("/perceptron/textbook-table-in-dual-form",
                       "learner=kernel-perceptron kernel=linear", test_textbook_table);
  g_test_add_func("/perceptron/converged-means-a-clean-pass", test_converged_means_a_clean_pass);
  g_test_add_func("/perceptron/predecessor-and-loss", test_predecessor_and_loss);
  g_test_add_func("/perceptron/batch-gradient", test_batch_gradient);
  g_test_add_func("/perceptron/dual-form", test_dual_form);
  g_test_add_func("/perceptron/starts", test_starts);
  g_test_add_func("/perceptron/xor-stops-with-proof", test_xor_stops_with_proof);
  g_test_add_func("/perceptron/a-thin-gap-is-no-overlap", test_a_thin_gap_is_no_overlap);
  g_test_add_func("/perceptron/the-pocket-never-gets-worse", test_the_pocket_never_gets_worse);
  g_test_add_func("/perceptron/many-solutions", test_many_solutions);
  g_test_add_func("/perceptron/corners-reach-as-far-as-the-points",
                  test_corners_reach_as_far_as_the_points);
  g_test_add_func("/baseline/nearest-mean", test_nearest_mean);
  g_test_add_func("/baseline/neighbours-match-a-full-search", test_neighbours_match_a_full_search);
  g_test_add_func("/perceptron/any-order-separates", test_any_order_separates);
  return g_test_run();
}
