#include "ui/text/solver_step.h"

#include "ui/text/event.h"

#include <glib/gi18n-lib.h>

#define FEWEST_DIGITS 3
#define MOST_DIGITS 8

static char *count(const SxResult *result, const char *name) {
  return sx_text_count((guint64)sx_numbers_get(&result->event.numbers, name));
}

static char *objective(const SxResult *result) {
  const SxSnapshot *machine = sx_event_machine(&result->event, result->snapshot);
  return sx_text_number(sx_numbers_get(&machine->scalars, SX_DUAL_OBJECTIVE), 5);
}

static char *old_objective(const SxResult *result) {
  return sx_text_number(sx_numbers_get(&result->event.numbers, "old_objective"), 5);
}

/* Which member of the pair is named first. */
static guint find_first(const SxResult *result) {
  return (guint)sx_numbers_get(&result->event.numbers, "violator");
}

static char *describe_choice(const SxResult *result) {
  const SxNumbers *numbers = &result->event.numbers;
  guint first = sx_text_event_point(result, find_first(result)),
        second = sx_text_event_point(result, 1 - find_first(result));
  if (sx_numbers_has(numbers, "violator")) {
    g_autofree char *error = sx_text_event_number(result, "error");
    return g_strdup_printf(_("point %u errs by %s and picks %u"), first, error, second);
  }
  if (sx_numbers_has(numbers, "threshold_up")) {
    g_autofree char *up = sx_text_number(sx_numbers_get(numbers, "threshold_up"), 4),
                    *low = sx_text_number(sx_numbers_get(numbers, "threshold_low"), 4);
    return g_strdup_printf(_("points %u and %u need b ≥ %s, b ≤ %s"), first, second, up, low);
  }
  g_autofree char *gain = sx_text_event_number(result, "gain");
  return g_strdup_printf(_("points %u and %u raise D by %s"), first, second, gain);
}

/* With as many digits as it takes to see the change. */
static char *describe_change(const SxResult *result, guint member) {
  double old = sx_numbers_get(&result->event.numbers, member == 0 ? "old_i" : "old_j"),
         new = sx_numbers_get(&result->event.numbers, member == 0 ? "alpha_i" : "alpha_j");
  for (int digits = FEWEST_DIGITS;; digits++) {
    g_autofree char *from = sx_text_number(old, digits), *to = sx_text_number(new, digits);
    if (!g_str_equal(from, to) || digits == MOST_DIGITS)
      return g_strdup_printf("%s\u202f→\u202f%s", from, to);
  }
}

char *sx_describe_pair(const SxResult *result) {
  g_autofree char *choice = describe_choice(result), *step = sx_text_event_number(result, "step"),
                  *violation = sx_text_event_number(result, "violation"),
                  *curvature = sx_text_event_number(result, "curvature"),
                  *first = describe_change(result, find_first(result)),
                  *second = describe_change(result, 1 - find_first(result));
  /* Translators: ΔE is the difference of two points' errors, and κ their squared distance. */
  return g_strdup_printf(sx_numbers_get(&result->event.numbers, "clipped") != 0
                             ? _("%s; ΔE/κ = %s/%s, clipped to %s; α: %s, %s.")
                             : _("%s; ΔE/κ = %s/%s = %s moves their α: %s, %s."),
                         choice, violation, curvature, step, first, second);
}

/* "5 + 6 = 11" */
static char *add_up_members(const SxResult *result) {
  guint size = (guint)sx_numbers_get(&result->event.numbers, "size"),
        added = (guint)sx_numbers_get(&result->event.numbers, "added");
  return g_strdup_printf("%u\u00a0+\u00a0%u\u00a0=\u00a0%u", size - added, added, size);
}

char *sx_describe_chunk(const SxResult *result) {
  g_autofree char *sum = add_up_members(result), *kept = count(result, "kept"),
                  *old = old_objective(result), *new = objective(result);
  return g_strdup_printf(_("support vectors plus worst violators make a chunk of %s; solving it "
                           "keeps %s and raises D from %s to %s."),
                         sum, kept, old, new);
}

char *sx_describe_working_set(const SxResult *result) {
  g_autofree char *size = count(result, "size"), *changed = count(result, "changed"),
                  *violation = sx_text_event_number(result, "violation"),
                  *old = old_objective(result), *new = objective(result);
  return g_strdup_printf(_("the errors in a working set of %s differ by up to %s; solving it "
                           "changes %s α and raises D from %s to %s."),
                         size, violation, changed, old, new);
}

char *sx_describe_batch(const SxResult *result) {
  const SxNumbers *numbers = &result->event.numbers;
  g_autofree char *sum = add_up_members(result), *kept = count(result, "kept"),
                  *unread = count(result, "unread");
  return g_strdup_printf(_("support vectors plus the next batch make %s; solving them keeps %s "
                           "and discards %u, with %s still to come."),
                         sum, kept,
                         (guint)(sx_numbers_get(numbers, "size") - sx_numbers_get(numbers, "kept")),
                         unread);
}

char *sx_describe_closest_pair(const SxResult *result) {
  g_autofree char *distance = sx_text_event_number(result, "distance");
  return g_strdup_printf(_("points %u and %u are the closest opposite pair, %s apart as the "
                           "kernel sees them, so the boundary starts midway."),
                         sx_text_event_point(result, 0), sx_text_event_point(result, 1), distance);
}

char *sx_describe_pivot(const SxResult *result) {
  guint dropped = (guint)sx_numbers_get(&result->event.numbers, "dropped");
  g_autofree char *margin = sx_text_event_number(result, "margin"), *kept = count(result, "kept");
  g_autofree char *start =
      g_strdup_printf(_("point %u is the worst violator, with y·f = %s, and joins the support "
                        "vectors"),
                      sx_text_event_point(result, 0), margin);
  if (dropped == 0)
    return g_strdup_printf(_("%s, which now number %s."), start, kept);
  if (dropped == 1)
    return g_strdup_printf(_("%s; point %u leaves as its α reaches 0."), start,
                           sx_text_event_point(result, 1));
  return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s; %u leaves as its α reaches 0.",
                                     "%s; %u others leave as their α reach 0.", dropped),
                         start, dropped);
}

char *sx_describe_taken_in(const SxResult *result) {
  g_autofree char *alpha = sx_text_event_number(result, "alpha"),
                  *residual = sx_text_event_number(result, "residual");
  if (result->event.n_points == 2)
    return g_strdup_printf(
        _("the fit begins with points %u and %u; both get residual %s and α = C·e = %s."),
        sx_text_event_point(result, 1), sx_text_event_point(result, 0), residual, alpha);
  g_autofree char *before = sx_text_event_number(result, "old_residual");
  return g_strdup_printf(
      _("point %u joins with residual %s; solving again leaves it %s, and α = C·e = %s."),
      sx_text_event_point(result, 0), before, residual, alpha);
}
