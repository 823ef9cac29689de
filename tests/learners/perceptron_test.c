#include "tests/support/fixtures.h"

static void assert_plane(const SxResult *result, double w1, double w2, double bias) {
  double w[2], b = 0;
  g_assert_true(sx_model_get_plane(result->model, w, &b));
  g_assert_cmpfloat(w[0], ==, w1);
  g_assert_cmpfloat(w[1], ==, w2);
  g_assert_cmpfloat(b, ==, bias);
}

/* Example 2.1 of Li Hang's Statistical Learning Methods. */
static void test_textbook_table(void) {
  static const struct {
    guint32 point;
    double w, b;
  } table[] = {{1, 3, 1}, {3, 2, 0}, {3, 1, -1}, {3, 0, -2}, {1, 3, -1}, {3, 2, -2}, {3, 1, -3}};
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({3, 3, 1}, {4, 3, 1}, {1, 1, 0});
  sx_autoshared const SxSettings *settings = sx_test_settings(data, "learner=perceptron");
  g_autoptr(SxRun) run = sx_run_new(data, settings, SX_RUN_WATCHED, NULL, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS(table); i++) {
    g_assert_false(sx_run_is_finished(run));
    sx_run_step(run);
    sx_autoshared const SxResult *result = sx_run_result(run);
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

static void test_xor_stops(void) {
  sx_autoshared const SxDataset *data =
      SX_TEST_DATASET({1, 1, 1}, {-1, -1, 1}, {1, -1, 0}, {-1, 1, 0});
  sx_autoshared const SxResult *result = sx_test_result(data, "learner=perceptron");
  g_assert_cmpint(result->snapshot->status, ==, SX_STATUS_NOT_CONVERGED);
  g_assert_true(result->notices & SX_NOTICE_STEP_LIMIT);
}

static void test_any_order_separates(void) {
  sx_autoshared const SxDataset *data = sx_test_generate("separable", 200, 1.5);
  double first_score = 0;
  gboolean answers_differ = FALSE;
  for (guint seed = 1; seed <= 10; seed++) {
    g_autofree char *settings = g_strdup_printf("learner=perceptron order=random seed=%u", seed);
    sx_autoshared const SxResult *result = sx_test_result(data, settings);
    g_assert_cmpuint(result->train_correct, ==, data->n_rows);
    first_score = seed == 1 ? result->scores[0] : first_score;
    answers_differ |= result->scores[0] != first_score;
  }
  g_assert_true(answers_differ);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/perceptron/textbook-table", test_textbook_table);
  g_test_add_func("/perceptron/converged-means-a-clean-pass", test_converged_means_a_clean_pass);
  g_test_add_func("/perceptron/xor-stops", test_xor_stops);
  g_test_add_func("/perceptron/any-order-separates", test_any_order_separates);
  return g_test_run();
}
