#include "ui/render/ticks.h"

#include "tests/render/pictures.h"
#include "ui/text/number.h"

#include <math.h>

static void assert_reads(double low, double high, const char *labels, const char *addition) {
  SxTicks ticks = sx_ticks_choose(low, high, 5);
  g_autoptr(GString) joined = g_string_new(NULL);
  for (guint i = 0; i < ticks.count; i++) {
    g_autofree char *label = sx_ticks_label(&ticks, i);
    g_string_append_printf(joined, "%s%s", i > 0 ? " " : "", label);
  }
  g_assert_cmpstr(joined->str, ==, labels);
  g_autofree char *added = sx_ticks_addition(&ticks);
  g_assert_cmpstr(added, ==, addition);
}

static void test_examples(void) {
  assert_reads(-5, 5, "−4 −2 0 2 4", "");
  assert_reads(-0.6, 1.7, "−0.5 0 0.5 1.0 1.5", "");
  assert_reads(1e4, 1.6e5, "50000 100000 150000", "");
  assert_reads(1e9 - 0.5, 1e9 + 3.5, "0 1 2 3", " − 10⁹");
  assert_reads(-1e9 - 0.5, -1e9 + 3.5, "0 1 2 3", " + 10⁹");
  assert_reads(0, 4e-9, "0 1 2 3 4", ", in units of 10⁻⁹");
}

/* Whatever the range, labels are short and tell the tick's true value. */
static void test_any_range(void) {
  SxRandom random = {1};
  for (guint round = 0; round < 2000; round++) {
    double span = pow(10, sx_random_uniform(&random, -90, 90));
    double low = sx_random_normal(&random) * span * pow(10, sx_random_uniform(&random, -1, 10));
    SxTicks ticks = sx_ticks_choose(low, low + span, 10);
    g_assert_true(ticks.count >= 3 && ticks.count <= 11);
    for (guint i = 0; i < ticks.count; i++) {
      double value = sx_ticks_value(&ticks, i), read;
      g_assert_cmpfloat_with_epsilon(value, low + span / 2, 0.5001 * span);
      g_autofree char *label = sx_ticks_label(&ticks, i);
      g_assert_cmpint(g_utf8_strlen(label, -1), <=, 7);
      g_assert_true(sx_text_parse_number(label, &read));
      g_assert_cmpfloat_with_epsilon(read * pow(10, ticks.power) + ticks.offset, value,
                                     1e-4 * span);
    }
  }
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/ticks/examples", test_examples);
  g_test_add_func("/ticks/any-range", test_any_range);
  return g_test_run();
}
