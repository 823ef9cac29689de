/* One sentence for each kind of step event. */
#include "ui/text/number.h"
#include "ui/text/perceptron_step.h"
#include "ui/text/solver_step.h"
#include "ui/text/summary.h"

#include <glib/gi18n-lib.h>

static const char *machine_class(const SxResult *result, const char *side) {
  guint index = (guint)sx_numbers_get(&result->event.numbers, side);
  return result->model->class_names[result->model->labels[index]];
}

char *sx_text_step(const SxResult *result) {
  static const struct {
    const char *id;
    char *(*describe)(const SxResult *result);
  } kinds[] = {
      {SX_EVENT_MISTAKE, sx_text_mistake},   {SX_EVENT_DUAL_MISTAKE, sx_text_dual_mistake},
      {SX_EVENT_GRADIENT, sx_text_gradient}, {SX_EVENT_PAIR, sx_describe_pair},
      {SX_EVENT_CHUNK, sx_describe_chunk},   {SX_EVENT_WORKING_SET, sx_describe_working_set},
      {SX_EVENT_BATCH, sx_describe_batch},   {SX_EVENT_CLOSEST_PAIR, sx_describe_closest_pair},
      {SX_EVENT_PIVOT, sx_describe_pivot},   {SX_EVENT_TAKEN_IN, sx_describe_taken_in},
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
