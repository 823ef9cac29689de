/* One sentence for each kind of step event. */
#include "ui/text/number.h"
#include "ui/text/perceptron_step.h"
#include "ui/text/summary.h"

#include <glib/gi18n-lib.h>

#define DIGITS 3

static guint point_number(const SxResult *result, guint index) {
  return sx_dataset_find(result->data, result->event.points[index]) + 1;
}

static char *number(const SxResult *result, const char *name) {
  return sx_text_number(sx_numbers_get(&result->event.numbers, name), DIGITS);
}

static char *describe_pair(const SxResult *result) {
  g_autofree char *violation = number(result, "violation");
  g_autofree char *alpha_i = number(result, "alpha_i"), *alpha_j = number(result, "alpha_j");
  return g_strdup_printf(
      sx_numbers_get(&result->event.numbers, "clipped") != 0
          ? _("points %u and %u violate optimality by %s; their α become %s and %s, stopped by a "
              "bound.")
          : _("points %u and %u violate optimality by %s; their α become %s and %s."),
      point_number(result, 0), point_number(result, 1), violation, alpha_i, alpha_j);
}

static const char *machine_class(const SxResult *result, const char *side) {
  guint index = (guint)sx_numbers_get(&result->event.numbers, side);
  return result->model->class_names[result->model->labels[index]];
}

char *sx_text_step(const SxResult *result) {
  static const struct {
    const char *id;
    char *(*describe)(const SxResult *result);
  } kinds[] = {
      {SX_EVENT_MISTAKE, sx_text_mistake},
      {SX_EVENT_DUAL_MISTAKE, sx_text_dual_mistake},
      {SX_EVENT_GRADIENT, sx_text_gradient},
      {SX_EVENT_PAIR, describe_pair},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
    if (g_strcmp0(kinds[i].id, result->event.id) != 0)
      continue;
    g_autofree char *step = sx_text_count(result->snapshot->steps);
    g_autofree char *sentence = kinds[i].describe(result);
    if (sx_numbers_has(&result->event.numbers, "positive"))
      return g_strdup_printf(_("Step %s, %s against %s: %s"), step,
                             machine_class(result, "negative"), machine_class(result, "positive"),
                             sentence);
    return g_strdup_printf(_("Step %s: %s"), step, sentence);
  }
  return NULL;
}
