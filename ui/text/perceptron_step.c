#include "ui/text/perceptron_step.h"

#include "ui/text/number.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A sum this much smaller than its terms is rounding, and by hand comes out as zero. */
#define CANCELLED 1e-12

static double value_of(const SxResult *result, const char *name) {
  return sx_numbers_get(&result->event.numbers, name);
}

/* Short enough for two lines of a small window, with whole numbers still exact. */
static char *write_number(double value) {
  return sx_text_number(value, fabs(value) < 10 ? 3 : fabs(value) < 1e4 ? 4 : 6);
}

static char *number(const SxResult *result, const char *name) {
  return write_number(value_of(result, name));
}

static char *sum(const SxResult *result, const char *name, const char *term) {
  double value = value_of(result, name);
  return write_number(fabs(value) < CANCELLED * fabs(value_of(result, term)) ? 0 : value);
}

/* No-break spaces keep a short equation on one line. */
static char *unbreakable(char *owned) {
  GString *text = g_string_new(owned);
  g_free(owned);
  g_string_replace(text, " ", "\u00a0", 0);
  return g_string_free(text, FALSE);
}

/* "w = (3, 3) − 0.5·(1, 1) = (2.5, 2.5)" */
static char *write_w(const SxResult *result, double sign, const char *symbol) {
  const char *operation = sign < 0 ? "−" : "+";
  g_autofree char *rate = number(result, "rate");
  g_autofree char *factor =
      value_of(result, "rate") == 1 ? g_strdup("") : g_strconcat(rate, "·", NULL);
  if (!sx_numbers_has(&result->event.numbers, "w1"))
    return unbreakable(g_strdup_printf("w %s= %s%s", operation, factor, symbol));
  g_autofree char *old_1 = number(result, "old_w1"), *old_2 = number(result, "old_w2");
  g_autofree char *x_1 = number(result, "x1"), *x_2 = number(result, "x2");
  g_autofree char *w_1 = sum(result, "w1", "old_w1"), *w_2 = sum(result, "w2", "old_w2");
  return g_strdup_printf("w\u00a0=\u00a0(%s,\u00a0%s) %s\u00a0%s(%s,\u00a0%s) =\u00a0(%s,\u00a0%s)",
                         old_1, old_2, operation, factor, x_1, x_2, w_1, w_2);
}

/* "b = 1 − 0.5 = 0.5" */
static char *write_b(const SxResult *result) {
  double change = value_of(result, "rate") * value_of(result, "sign");
  g_autofree char *before = number(result, "old_b"), *after = sum(result, "b", "old_b");
  g_autofree char *size = write_number(fabs(change));
  return unbreakable(
      g_strdup_printf("b = %s %s %s = %s", before, change < 0 ? "−" : "+", size, after));
}

/* Frees `first`, the update that goes before b's. */
static GString *tell_mistake(const SxResult *result, char *first) {
  g_autofree char *update = first, *score = number(result, "score"), *b = write_b(result);
  GString *text = g_string_new(NULL);
  /* Translators: the last two are equations, such as “b = 1 − 1 = 0”. */
  g_string_printf(text, _("point %zu is %s but f = %s, so %s and %s."),
                  sx_dataset_find(result->data, result->event.points[0]) + 1,
                  value_of(result, "sign") > 0 ? "+1" : "−1", score, update, b);
  return text;
}

static char *name_units(const SxResult *result, GString *text) {
  if (result->settings->scaling && sx_numbers_has(&result->event.numbers, "w1"))
    g_string_append_printf(text, " %s", _("(Scaled units.)"));
  return g_string_free(text, FALSE);
}

char *sx_text_mistake(const SxResult *result) {
  GString *text = tell_mistake(result, write_w(result, value_of(result, "sign"), "x"));
  guint errors = (guint)value_of(result, "errors"), record = (guint)value_of(result, "record");
  if (sx_numbers_has(&result->event.numbers, "record"))
    g_string_append_printf(g_string_append_c(text, ' '),
                           errors < record ? _("Errors %u < %u: kept.")
                                           : _("Errors %u ≥ %u: not kept."),
                           errors, record);
  return name_units(result, text);
}

char *sx_text_dual_mistake(const SxResult *result) {
  g_autofree char *before = write_number(value_of(result, "alpha") - value_of(result, "rate"));
  g_autofree char *rate = number(result, "rate"), *after = number(result, "alpha");
  char *alpha = unbreakable(g_strdup_printf("α = %s + %s = %s", before, rate, after));
  return g_string_free(tell_mistake(result, alpha), FALSE);
}

char *sx_text_gradient(const SxResult *result) {
  guint count = (guint)value_of(result, "mistakes");
  g_autofree char *mistakes = sx_text_count(count), *w = write_w(result, 1, "Σyx");
  g_autofree char *b = write_b(result);
  GString *text = g_string_new(NULL);
  g_string_printf(text,
                  g_dngettext(GETTEXT_PACKAGE, "yx and y of %s mistake give %s and %s.",
                              "Σyx and Σy over %s mistakes give %s and %s.", count),
                  mistakes, w, b);
  return name_units(result, text);
}
