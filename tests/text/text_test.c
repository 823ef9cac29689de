#include "engine/session/step_reader.h"
#include "tests/support/fixtures.h"
#include "ui/text/mathematics.h"
#include "ui/text/number.h"
#include "ui/text/step_table.h"
#include "ui/text/summary.h"

#include <math.h>
#include <string.h>

static void assert_text(char *owned, const char *expected) {
  g_autoptr(GString) text = g_string_new(owned);
  g_string_replace(text, "\u00a0", " ", 0);
  g_string_replace(text, "\u202f", " ", 0);
  g_assert_cmpstr(text->str, ==, expected);
  g_free(owned);
}

static void test_numbers_read_well(void) {
  assert_text(sx_text_number(0.41249, 3), "0.412");
  assert_text(sx_text_number(-1250, 3), "−1250");
  assert_text(sx_text_number(0.99996, 4), "1");
  assert_text(sx_text_number(-0.0, 4), "0");
  assert_text(sx_text_number(1.5e-7, 4), "1.5×10⁻⁷");
  assert_text(sx_text_number(1e10, 4), "10¹⁰");
  assert_text(sx_text_percentage(39, 40), "97.5 %");
  assert_text(sx_text_percentage(99999, 100000), "99.9 %");
  assert_text(sx_text_count(1234567), "1 234 567");
}

static void test_typed_numbers(void) {
  static const struct {
    const char *text;
    double value;
  } good[] = {{" 0,5 ", 0.5},  {"1e-3", 1e-3}, {"1/8", 0.125},   {"−2", -2},  {"10^4", 1e4},
              {"∞", INFINITY}, {"１２", 12},   {"2×10^3", 2000}, {"100", 100}};
  double value = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(good); i++) {
    g_assert_true(sx_text_parse_number(good[i].text, &value));
    g_assert_cmpfloat(value, ==, good[i].value);
  }
  /* 1,000 is one to some people and a thousand to others. */
  static const char *const bad[] = {"", "abc", "1/0", "1/", "nan", "1.2.3", "2²", "1,000", "0x10"};
  for (gsize i = 0; i < G_N_ELEMENTS(bad); i++)
    g_assert_false(sx_text_parse_number(bad[i], &value));

  SxRandom random = {5};
  for (guint trial = 0; trial < 500; trial++) {
    double number = trial % 5 ? sx_random_normal(&random) : -1;
    number *= pow(10, (double)sx_random_below(&random, 60) - 30);
    g_autofree char *text = sx_text_number(number, 7);
    g_assert_true(sx_text_parse_number(text, &value));
    g_assert_cmpfloat_with_epsilon(value / number, 1, 1e-6);
  }
}

static void test_the_equation_is_in_the_users_units(void) {
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({100, 0, 0}, {102, 0, 1});
  sx_autoshared const SxResult *result = sx_test_result(data, "kernel=linear C=100 scale=standard");
  assert_text(sx_text_equation(result), "f(x) = x₁ − 101");
  assert_text(sx_text_caveat(result), "Learned on standardised features");
}

static void assert_notice(const SxResult *result, const char *part) {
  g_auto(GStrv) sentences = sx_text_notices(result);
  g_autofree char *all = g_strjoinv(" ", sentences);
  g_assert_nonnull(strstr(all, part));
}

static void test_degenerate_data_get_a_sentence(void) {
  sx_autoshared const SxDataset *lonely = SX_TEST_DATASET({0, 0, 1}, {1, 1, 1});
  sx_autoshared const SxResult *one_class = sx_test_result(lonely, "");
  assert_text(sx_text_obstacle(one_class), "Add a point of another class.");

  sx_autoshared const SxDataset *twins =
      SX_TEST_DATASET({0, 0, 1}, {2, 0, 1}, {0, 0, 0}, {-2, 0, 0});
  sx_autoshared const SxResult *contradicted = sx_test_result(twins, "kernel=linear");
  assert_notice(contradicted, "same place");
  assert_text(sx_text_equation(contradicted), "f(x) = 0.5 x₁");

  sx_autoshared const SxDataset *parity =
      SX_TEST_DATASET({0, 0, 1}, {1, 1, 1}, {0, 1, 0}, {1, 0, 0});
  sx_autoshared const SxResult *flat = sx_test_result(parity, "kernel=linear");
  sx_autoshared const SxResult *endless = sx_test_result(parity, "learner=perceptron");
  assert_notice(flat, "w = 0");
  assert_notice(endless, "hulls of two classes overlap");
  sx_autoshared const SxResult *cut_short =
      sx_test_result(parity, "learner=perceptron max-steps=9");
  assert_notice(cut_short, "does not prove");
}

static void test_a_step_is_told_with_its_numbers(void) {
  static const char *const second_steps[][2] = {
      {"learner=perceptron",
       "Step 2: point 3 is −1 but f = 7, so w = (3, 3) − (1, 1) = (2, 2) and b = 1 − 1 = 0."},
      {"learner=pocket rate=0.5",
       "Step 2: point 3 is −1 but f = 3.5, so w = (1.5, 1.5) − 0.5·(1, 1) = (1, 1) and "
       "b = 0.5 − 0.5 = 0. Errors 1 ≥ 1: not kept."},
      {"learner=kernel-perceptron kernel=linear",
       "Step 2: point 3 is −1 but f = 7, so α = 0 + 1 = 1 and b = 1 − 1 = 0."},
      {"learner=batch-perceptron",
       "Step 2: yx and y of 1 mistake give w = (6, 5) + (−1, −1) = (5, 4) and b = 1 − 1 = 0."},
  };
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({3, 3, 1}, {4, 3, 1}, {1, 1, 0});
  for (gsize i = 0; i < G_N_ELEMENTS(second_steps); i++) {
    sx_autoshared const SxSettings *settings = sx_test_settings(data, second_steps[i][0]);
    g_autoptr(SxRun) run = sx_run_new(data, settings, SX_RUN_WATCHED, NULL, NULL);
    sx_run_step(run);
    sx_run_step(run);
    sx_autoshared const SxResult *result = sx_run_result(run);
    assert_text(sx_text_step(result), second_steps[i][1]);
  }
}

static void test_each_solver_tells_its_first_step(void) {
  static const char *const first_steps[][2] = {
      {"solver=smo C=1", "Step 1: points 1 and 3 raise D by 0.25; ΔE/κ = 2/8 = 0.25 moves their α: "
                         "0 → 0.25, 0 → 0.25."},
      {"solver=keerthi C=0.1", "Step 1: points 1 and 3 need b ≥ 1, b ≤ −1; ΔE/κ = 2/8, clipped to "
                               "0.1; α: 0 → 0.1, 0 → 0.1."},
      {"solver=platt C=1", "Step 1: point 1 errs by −1 and picks 3; ΔE/κ = 2/8 = 0.25 moves their "
                           "α: 0 → 0.25, 0 → 0.25."},
      {"solver=chunking", "Step 1: support vectors plus worst violators make a chunk of 0 + 3 = 3; "
                          "solving it keeps 2 and raises D from 0 to 0.25."},
      {"solver=osuna", "Step 1: the errors in a working set of 3 differ by up to 2; solving it "
                       "changes 2 α and raises D from 0 to 0.25."},
      {"solver=incremental", "Step 1: support vectors plus the next batch make 0 + 3 = 3; solving "
                             "them keeps 2 and discards 1, with 0 still to come."},
      {"solver=direct", "Step 1: points 1 and 3 are the closest opposite pair, 2.83 apart as the "
                        "kernel sees them, so the boundary starts midway."},
  };
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({3, 3, 1}, {4, 3, 1}, {1, 1, 0});
  for (gsize i = 0; i < G_N_ELEMENTS(first_steps); i++) {
    g_autofree char *assignments = g_strconcat("kernel=linear ", first_steps[i][0], NULL);
    sx_autoshared const SxSettings *settings = sx_test_settings(data, assignments);
    g_autoptr(SxRun) run = sx_run_new(data, settings, SX_RUN_WATCHED, NULL, NULL);
    sx_run_step(run);
    sx_autoshared const SxResult *result = sx_run_result(run);
    assert_text(sx_text_step(result), first_steps[i][1]);
  }
}

static char *copy_steps(const SxDataset *data, const char *assignments, guint64 first,
                        guint64 last) {
  sx_autoshared const SxSettings *settings = sx_test_settings(data, assignments);
  SxPool *pool = sx_pool_new(1);
  g_autoptr(SxStepReader) reader = sx_step_reader_new(data, settings, 2, pool);
  GArray *steps = g_array_new(FALSE, FALSE, sizeof(guint64));
  for (guint64 step = first; step <= last; step++)
    g_array_append_val(steps, step);
  sx_step_reader_want(reader, steps);
  sx_pool_free(pool);
  gboolean is_busy = TRUE;
  g_autoptr(GPtrArray) rows = sx_step_reader_take(reader, &is_busy);
  g_assert_false(is_busy);
  return sx_text_step_sheet(rows, data->feature_names);
}

static void test_the_steps_make_the_textbooks_table(void) {
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({3, 3, 1}, {4, 3, 1}, {1, 1, 0});
  assert_text(copy_steps(data, "learner=perceptron", 1, 9), "Step\tPoint\tw x₁\tw x₂\tb\tLoss\n"
                                                            "1\t1\t3\t3\t1\t7\n"
                                                            "2\t3\t2\t2\t0\t4\n"
                                                            "3\t3\t1\t1\t-1\t1\n"
                                                            "4\t3\t0\t0\t-2\t4\n"
                                                            "5\t1\t3\t3\t-1\t5\n"
                                                            "6\t3\t2\t2\t-2\t2\n"
                                                            "7\t3\t1\t1\t-3\t0\n");
}

static char *all_statements(const SxResult *result) {
  g_autoptr(GArray) statements = sx_text_mathematics(result);
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < statements->len; i++)
    g_string_append_printf(text, "%s\n", g_array_index(statements, SxFigure, i).value);
  return g_string_free(text, FALSE);
}

static void test_the_mathematics_equal_a_hand_calculation(void) {
  sx_autoshared const SxDataset *data = SX_TEST_DATASET({3, 3, 1}, {4, 3, 1}, {1, 1, 0});
  sx_autoshared const SxResult *soft = sx_test_result(data, "kernel=linear C=0.1");
  assert_text(all_statements(soft), "½‖w‖² + C·Σξ = 0.04 + 0.1 × 1.2 = 0.16\n"
                                    "Σα − ½‖w‖² = 0.2 − 0.04 = 0.16\n"
                                    "w = Σ α·y·x = (0.2, 0.2)\nb = −0.3\n"
                                    "min y·f(x) = −0.1\n"
                                    "min y·f(x) / ‖w‖ = −0.3536\n"
                                    "2 / ‖w‖ = 7.071\n");
  g_assert_nonnull(strstr(sx_text_kkt_case(soft, 0), "at its bound"));
  g_assert_nonnull(strstr(sx_text_kkt_case(soft, 1), "α = 0"));

  sx_autoshared const SxResult *early = sx_test_result(data, "learner=perceptron max-steps=1");
  assert_text(all_statements(early),
              "M = the points with y·f(x) ≤ 0: 1 now\nE = −Σ y·f(x) over M = 7\n"
              "∂E/∂w = −Σ y·x = (1, 1)\n∂E/∂b = −Σ y = 1\n"
              "w = (3, 3)\nb = 1\n"
              "min y·f(x) = −7\n"
              "min y·f(x) / ‖w‖ = −1.65\n");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/text/numbers-read-well", test_numbers_read_well);
  g_test_add_func("/text/typed-numbers", test_typed_numbers);
  g_test_add_func("/text/the-equation-is-in-the-users-units",
                  test_the_equation_is_in_the_users_units);
  g_test_add_func("/text/degenerate-data-get-a-sentence", test_degenerate_data_get_a_sentence);
  g_test_add_func("/text/a-step-is-told-with-its-numbers", test_a_step_is_told_with_its_numbers);
  g_test_add_func("/text/each-solver-tells-its-first-step", test_each_solver_tells_its_first_step);
  g_test_add_func("/text/the-steps-make-the-textbooks-table",
                  test_the_steps_make_the_textbooks_table);
  g_test_add_func("/text/the-mathematics-equal-a-hand-calculation",
                  test_the_mathematics_equal_a_hand_calculation);
  return g_test_run();
}
