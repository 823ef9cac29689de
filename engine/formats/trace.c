#include "engine/formats/trace.h"

#include "engine/base/shared.h"
#include "engine/formats/json.h"
#include "engine/formats/output.h"
#include "engine/formats/writing.h"

#include <math.h>
#include <stdlib.h>

static void append_real(GString *text, double value) {
  if (isfinite(value))
    sx_append_number(text, value + 0.0); /* which turns −0 into 0 */
  else
    g_string_append(text, "null");
}

static void append_member(GString *text, const char *name, double value) {
  g_string_append_printf(text, "%s\"%s\":", text->str[text->len - 1] == '{' ? "" : ",", name);
  append_real(text, value);
}

static void append_list(GString *text, const char *name, const double *values, gsize count) {
  g_string_append_printf(text, ",\"%s\":[", name);
  for (gsize i = 0; i < count; i++)
    append_real(g_string_append(text, i > 0 ? "," : ""), values[i]);
  g_string_append_c(text, ']');
}

static void append_classes(GString *text, const SxStepRow *row) {
  g_autoptr(SxJson) names = json_pack("[s?s?]", row->negative, row->positive);
  char *dump = json_dumps(names, JSON_COMPACT);
  g_string_append_printf(text, ",\"classes\":%s", dump);
  free(dump);
}

static void append_event(GString *text, const SxEvent *event) {
  static const char *const schemes[] = {"machine", "negative", "positive", NULL};
  g_string_append_printf(text, ",\"event\":\"%s\",\"numbers\":{", event->id);
  for (guint i = 0; i < event->numbers.count; i++)
    if (!g_strv_contains(schemes, event->numbers.entries[i].name))
      append_member(text, event->numbers.entries[i].name, event->numbers.entries[i].value);
  g_string_append_c(text, '}');
}

static void append_row(GString *text, const SxStepRow *row) {
  static const char *const figures[] = {SX_DUAL_OBJECTIVE, SX_PRIMAL_OBJECTIVE,
                                        SX_KERNEL_EVALUATIONS, SX_LOSS, SX_ERRORS};
  g_string_append_printf(text, "{\"step\":%" G_GUINT64_FORMAT, row->step);
  if (row->stand_in)
    g_string_append_printf(text, ",\"solver\":\"%s\"", row->stand_in->id);
  if (row->positive)
    append_classes(text, row);
  g_string_append(text, ",\"points\":[");
  for (gsize i = 0; i < row->n_listed; i++)
    g_string_append_printf(text, "%s%u", i > 0 ? "," : "", row->points[i]);
  g_string_append_c(text, ']');
  if (row->alphas)
    append_list(text, "alpha", row->alphas, row->n_listed);
  if (row->n_weights > 0)
    append_list(text, "w", row->w, row->n_weights);
  if (!isnan(row->b))
    append_member(text, "b", row->b);
  for (gsize i = 0; i < G_N_ELEMENTS(figures); i++)
    if (sx_numbers_has(&row->figures, figures[i]))
      append_member(text, figures[i], sx_numbers_get(&row->figures, figures[i]));
  if (row->event.id)
    append_event(text, &row->event);
  g_string_append(text, "}\n");
}

gboolean sx_trace_write(SxRun *run, GFile *file, GError **error) {
  g_autoptr(SxOutput) output = sx_output_open(file, error);
  if (!output)
    return FALSE;
  g_autoptr(GString) text = g_string_new(NULL);
  while (!sx_run_is_finished(run)) {
    guint64 before = sx_run_steps(run);
    sx_run_step(run);
    if (sx_run_steps(run) == before)
      continue;
    sx_autoshared const SxStepRow *row = sx_run_row(run, G_MAXSIZE);
    append_row(g_string_truncate(text, 0), row);
    sx_output_write(output, text->str, text->len);
  }
  return sx_output_commit(output, error);
}
