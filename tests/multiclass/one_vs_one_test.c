#include "engine/data/edit.h"
#include "engine/model/expansion.h"
#include "engine/multiclass/voting.h"
#include "tests/support/fixtures.h"
#include "tests/support/oracle.h"

static guint vote_plainly(guint n_classes, const double *scores) {
  guint votes[SX_MAX_CLASSES] = {0}, best = 0;
  double sums[SX_MAX_CLASSES] = {0};
  for (guint positive = 1; positive < n_classes; positive++) {
    for (guint negative = 0; negative < positive; negative++) {
      double score = scores[sx_voting_machine(negative, positive)];
      votes[score > 0 ? positive : negative] += score != 0;
      sums[positive] += score;
      sums[negative] -= score;
    }
  }
  for (guint label = 1; label < n_classes; label++)
    if (votes[label] > votes[best] || (votes[label] == votes[best] && sums[label] >= sums[best]))
      best = label;
  return best;
}

static guint vote_with_constants(guint n_classes, const double *scores) {
  g_autoptr(GPtrArray) machines = g_ptr_array_new_with_free_func((GDestroyNotify)sx_shared_unref);
  for (guint i = 0; i < sx_voting_count(n_classes); i++)
    g_ptr_array_add(machines, (gpointer)sx_expansion_new_linear(&(double){0}, 1, scores[i]));
  sx_autoshared const SxPredictor *voting =
      sx_voting_new(n_classes, (const SxPredictor **)machines->pdata);
  sx_autoshared const SxPoints *origin = sx_points_new(1, 1);
  guint8 winner = 0;
  sx_predictor_classify(voting, origin, &winner);
  return winner;
}

static void test_the_shortcut_equals_the_full_vote(void) {
  /* One vote each, and sums of −1, 2 and −1. */
  g_assert_cmpuint(vote_with_constants(3, (double[]){-1, 2, -3}), ==, 1);
  SxRandom random = {3};
  for (guint trial = 0; trial < 2000; trial++) {
    guint n_classes = 3 + trial % 4;
    double scores[15];
    for (guint i = 0; i < G_N_ELEMENTS(scores); i++)
      scores[i] = (double)sx_random_below(&random, 7) - 3;
    g_assert_cmpuint(vote_with_constants(n_classes, scores), ==, vote_plainly(n_classes, scores));
  }
}

static void test_a_tie_does_not_depend_on_row_order(void) {
  SxPlanePoint points[] = {{0, 0, 0}, {4, 0, 0}, {5, 1, 1}, {3, 5, 1}, {2, 5, 2}, {0, 1, 2}},
               reversed[6];
  for (gsize i = 0; i < 6; i++)
    reversed[i] = points[5 - i];
  sx_autoshared const SxDataset *query = SX_TEST_DATASET({3, 1.5, 0});
  for (guint turn = 0; turn < 2; turn++) {
    sx_autoshared const SxDataset *data = sx_test_dataset(turn ? reversed : points, 6);
    sx_autoshared const SxResult *result = sx_test_result(data, "kernel=linear C=100");
    guint8 label = 0;
    sx_model_predict(result->model, query, NULL, 1, NULL, &label, NULL);
    g_assert_cmpuint(label, ==, 2);
  }
}

static void test_agrees_with_libsvm_machines(void) {
  sx_autoshared const SxDataset *data = sx_test_generate("five-blobs", 200, 1.2);
  sx_autoshared const SxResult *result = sx_test_result(data, "C=3 gamma=0.4 tol=1e-7");
  g_autofree double(*scores)[10] = g_malloc(data->n_rows * sizeof *scores);
  for (guint positive = 1; positive < 5; positive++) {
    for (guint negative = 0; negative < positive; negative++) {
      SxPlanePoint points[80];
      gsize count = 0;
      for (gsize row = 0; row < data->n_rows; row++)
        if (data->labels[row] == negative || data->labels[row] == positive)
          points[count++] = (SxPlanePoint){data->values[row], data->values[200 + row],
                                           data->labels[row] == positive};
      sx_autoshared const SxDataset *pair = sx_test_dataset(points, count);
      sx_autoshared const SxProblem *problem =
          sx_test_problem(pair, "C=3 gamma=0.4 tol=1e-7", NULL);
      g_autoptr(SxOracle) oracle = sx_oracle_new(problem, (SxOracleOptions){0});
      for (gsize row = 0; row < data->n_rows; row++)
        scores[row][sx_voting_machine(negative, positive)] =
            sx_oracle_score(oracle, (double[]){data->values[row], data->values[200 + row]});
    }
  }
  for (gsize row = 0; row < data->n_rows; row++)
    g_assert_cmpuint(result->predicted[row], ==, vote_plainly(5, scores[row]));
  g_assert_cmpuint(result->train_correct, <, data->n_rows);
}

static void test_threads_and_budgets_change_nothing(void) {
  g_autoptr(SxPool) pool = sx_pool_new(3);
  sx_autoshared const SxDataset *data = sx_test_generate("five-blobs", 300, 1);
  sx_autoshared const SxSettings *settings = sx_test_settings(data, "");
  g_autoptr(SxRun) together = sx_run_new(data, settings, SX_RUN_WATCHED, NULL, pool);
  g_autoptr(SxRun) in_turn = sx_run_new(data, settings, SX_RUN_WATCHED, NULL, NULL);
  while (!sx_run_is_finished(together))
    sx_run_advance(together, sx_budget_time(50));
  while (!sx_run_is_finished(in_turn))
    sx_run_advance(in_turn, sx_budget_steps(7));
  SxNumbers one = sx_run_figures(together), other = sx_run_figures(in_turn);
  g_assert_cmpuint(sx_run_steps(together), ==, sx_run_steps(in_turn));
  g_assert_cmpfloat(sx_numbers_get(&one, SX_DUAL_OBJECTIVE), ==,
                    sx_numbers_get(&other, SX_DUAL_OBJECTIVE));
}

static void test_an_edit_refits_only_its_own_machines(void) {
  sx_autoshared const SxDataset *data = sx_test_generate("five-blobs", 100, 1);
  sx_autoshared const SxResult *before = sx_test_result(data, "");
  sx_autoshared const SxDataset *moved = sx_dataset_move(data, (SxRows){&(guint32){0}, 1}, 0, 0, 0);
  g_autoptr(SxRun) run = sx_run_new(moved, before->settings, SX_RUN_FASTEST, before, NULL);
  sx_run_advance(run, SX_UNLIMITED);
  sx_autoshared const SxResult *after = sx_run_result(run);
  guint refitted = 0;
  for (guint i = 0; i < after->snapshot->n_parts; i++)
    refitted += after->snapshot->parts[i] != before->snapshot->parts[i];
  g_assert_cmpuint(refitted, ==, 4);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/multiclass/the-shortcut-equals-the-full-vote",
                  test_the_shortcut_equals_the_full_vote);
  g_test_add_func("/multiclass/a-tie-does-not-depend-on-row-order",
                  test_a_tie_does_not_depend_on_row_order);
  g_test_add_func("/multiclass/agrees-with-libsvm-machines", test_agrees_with_libsvm_machines);
  g_test_add_func("/multiclass/threads-and-budgets-change-nothing",
                  test_threads_and_budgets_change_nothing);
  g_test_add_func("/multiclass/an-edit-refits-only-its-own-machines",
                  test_an_edit_refits_only_its_own_machines);
  return g_test_run();
}
