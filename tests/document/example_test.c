#include "engine/document/example.h"
#include "tests/support/fixtures.h"
#include "ui/text/summary.h"

static const SxResult *learn_example(const char *id) {
  SxRecipe recipe = sx_example_recipe(sx_example_find(id));
  sx_autoshared const SxScene *scene = sx_example_scene(&recipe);
  g_autoptr(SxRun) run = sx_run_new(scene->data, scene->runs[0], SX_RUN_FASTEST, NULL, NULL);
  sx_run_advance(run, SX_UNLIMITED);
  return sx_run_result(run);
}

static void test_each_example_suits_its_settings(void) {
  for (const SxExample *example = sx_examples; example->id; example++) {
    g_test_message("%s", example->id);
    sx_autoshared const SxResult *result = learn_example(example->id);
    sx_autoshared const SxResult *again = learn_example(example->id);
    sx_assert_same_data(result->data, again->data);
    g_assert_cmpint(result->snapshot->status, ==, SX_STATUS_CONVERGED);
    g_assert_cmpfloat(result->train_correct, >=, 0.85 * result->n_train);
    g_assert_null(result->settings->scaling);
  }
}

static void test_the_first_start_ends_on_three_support_vectors(void) {
  sx_autoshared const SxResult *result = learn_example("separable");
  g_assert_cmpuint(result->n_free, ==, 3);
  g_assert_cmpuint(result->n_bounded, ==, 0);
}

static void test_the_screen_equals_the_textbook(void) {
  static const char *const cases[][2] = {
      {"textbook-perceptron", "f(x) = x₁ + x₂ − 3"},
      {"textbook-svm", "f(x) = 0.5 x₁ + 0.5 x₂ − 2"},
      {"textbook-xor", "f(x) = x₁x₂"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    sx_autoshared const SxResult *result = learn_example(cases[i][0]);
    g_autofree char *equation = sx_text_equation(result);
    g_autofree char *plain = g_utf8_normalize(equation, -1, G_NORMALIZE_NFKC);
    g_autofree char *expected = g_utf8_normalize(cases[i][1], -1, G_NORMALIZE_NFKC);
    g_assert_cmpstr(plain, ==, expected);
  }
  sx_autoshared const SxResult *svm = learn_example("textbook-svm"),
                               *parity = learn_example("textbook-xor");
  g_assert_cmpfloat_with_epsilon(sx_numbers_get(&svm->snapshot->scalars, SX_MARGIN_WIDTH),
                                 2 * G_SQRT2, 1e-9);
  for (gsize row = 0; row < 3; row++)
    g_assert_cmpfloat_with_epsilon(svm->alphas[row], row == 1 ? 0 : 0.25, 1e-9);
  for (gsize row = 0; row < 4; row++)
    g_assert_cmpfloat_with_epsilon(parity->alphas[row], 0.125, 1e-9);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/example/each-example-suits-its-settings", test_each_example_suits_its_settings);
  g_test_add_func("/example/the-first-start-ends-on-three-support-vectors",
                  test_the_first_start_ends_on_three_support_vectors);
  g_test_add_func("/example/the-screen-equals-the-textbook", test_the_screen_equals_the_textbook);
  return g_test_run();
}
