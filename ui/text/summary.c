#include "ui/text/summary.h"

#include "engine/learners/learner.h"
#include "ui/text/number.h"

#include <glib/gi18n-lib.h>

const char *sx_text_status(const SxResult *result) {
  static const char *const obstacles[] = {
      [SX_OUTCOME_NO_POINTS] = N_("No points"),
      [SX_OUTCOME_ONE_CLASS] = N_("One class"),
      [SX_OUTCOME_FAILED] = N_("Cannot learn"),
  };
  static const char *const statuses[] = {
      [SX_STATUS_RUNNING] = N_("Learning…"),
      [SX_STATUS_CONVERGED] = N_("Converged"),
      [SX_STATUS_NOT_CONVERGED] = N_("Not converged"),
      [SX_STATUS_NOT_SEPARABLE] = N_("Not separable"),
      [SX_STATUS_UNDECIDED] = N_("Undecided"),
  };
  if (result->snapshot && !sx_learner_takes_steps(&result->settings->params))
    return _("Done");
  return _(result->snapshot ? statuses[result->snapshot->status] : obstacles[result->outcome]);
}

char *sx_text_obstacle(const SxResult *result) {
  switch (result->outcome) {
  case SX_OUTCOME_NO_POINTS:
    return g_strdup(result->n_test > 0 ? _("All points are test points. Add some to train on.")
                                       : _("There are no points to learn from."));
  case SX_OUTCOME_ONE_CLASS:
    return g_strdup(result->n_test > 0 ? _("Add a training point of another class.")
                                       : _("Add a point of another class."));
  default:
    return g_strdup(result->failure);
  }
}

static gboolean is_finished(const SxResult *result) {
  return result->snapshot && result->snapshot->status != SX_STATUS_RUNNING;
}

static char *describe_step_limit(const SxResult *result) {
  g_autofree char *steps = sx_text_count(result->snapshot->steps);
  if (!sx_numbers_has(&result->snapshot->scalars, SX_EPOCHS))
    return g_strdup_printf(_("Stopped at the step limit after %s steps, short of the optimum."),
                           steps);
  guint64 count = (guint64)sx_numbers_get(&result->snapshot->scalars, SX_EPOCHS);
  g_autofree char *epochs = sx_text_count(count);
  return g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE,
                  "Stopped after %s epoch, still making mistakes. That does not prove that "
                  "the classes are inseparable.",
                  "Stopped after %s epochs, still making mistakes. That does not prove that "
                  "the classes are inseparable.",
                  count),
      epochs);
}

static const char *describe_flat(const SxResult *result) {
  if (!is_finished(result) || result->snapshot->status == SX_STATUS_NOT_CONVERGED)
    return _("w = 0 at this step, so there is no boundary to draw.");
  if (!result->support)
    return _("w = 0, so there is no boundary to draw.");
  return _("w = 0: no boundary of this kind separates the classes or does better than a constant "
           "guess, so there is none to draw, and no margin.");
}

GStrv sx_text_notices(const SxResult *result) {
  static const struct {
    SxNotices notice;
    const char *sentence;
  } fixed[] = {
      {SX_NOTICE_HULLS_OVERLAP,
       N_("The convex hulls of two classes overlap. A separating line would need f > 0 and f < 0 "
          "at a point of both, so there is none, and the perceptron would never stop.")},
      {SX_NOTICE_KERNEL_TOO_WEAK,
       N_("Two classes’ convex hulls overlap even in this kernel’s feature space, so the "
          "perceptron would never stop.")},
      {SX_NOTICE_ALL_VOTE,
       N_("k takes in every training point, so the vote is the same everywhere.")},
      {SX_NOTICE_NO_SEPARATOR, N_("No hard margin exists: in the kernel’s space, one point lies in "
                                  "the convex hulls of both classes, and f would have to be at "
                                  "least +1 and at most −1 there. A finite C allows violations.")},
      {SX_NOTICE_NU_TOO_SMALL,
       N_("ν is too small for this overlap: the margin shrinks to ρ = 0, and w with it. Raise ν.")},
      {SX_NOTICE_SAME_CENTRES, N_("The class centres coincide in this kernel’s space, so there is "
                                  "no margin between them.")},
      {SX_NOTICE_ITERATION_LIMIT,
       N_("The linear system was not solved within its limit of iterations. Lower C or γ.")},
      {SX_NOTICE_CONTRADICTIONS,
       N_("Points of different classes lie at the same place, so some error is unavoidable.")},
      {SX_NOTICE_NEEDS_SCALING,
       N_("Kernel values are so large that rounding swamps their differences. Scale the data, or "
          "lower γ or the degree.")},
      {SX_NOTICE_APPROXIMATE,
       N_("This solver is approximate: it discards points for good, so the result depends on their "
          "order and may miss the optimum.")},
      {SX_NOTICE_SQUARED_SLACK,
       N_("This solver solves the squared-slack problem, ½‖w‖² + ½CΣξ², in which α has no upper "
          "bound.")},
      {SX_NOTICE_ROUNDING, N_("Rounding, not the tolerance, limited how exact the result is.")},
      {SX_NOTICE_LOCAL_OPTIMUM,
       N_("This kernel can break Mercer’s condition, so the optimum found may be a local one.")},
  };
  g_autoptr(GStrvBuilder) sentences = g_strv_builder_new();
  if (result->notices & SX_NOTICE_STEP_LIMIT) {
    g_autofree char *sentence = describe_step_limit(result);
    g_strv_builder_add(sentences, sentence);
  }
  if (result->notices & SX_NOTICE_FLAT &&
      !(result->notices &
        (SX_NOTICE_NO_SEPARATOR | SX_NOTICE_NU_TOO_SMALL | SX_NOTICE_SAME_CENTRES)))
    g_strv_builder_add(sentences, describe_flat(result));
  for (gsize i = 0; i < G_N_ELEMENTS(fixed); i++)
    if (result->notices & fixed[i].notice)
      g_strv_builder_add(sentences, _(fixed[i].sentence));
  if (result->settings->scaling &&
      sx_params_get(&result->settings->params, &sx_scale_param) == SX_SCALE_AUTO)
    g_strv_builder_add(
        sentences, _("The features were standardised, as their spreads differ more than tenfold."));
  return g_strv_builder_end(sentences);
}

static void append_part(GString *text, const char *part) {
  g_string_append_printf(text, "%s%s", text->len > 0 ? " · " : "", part);
}

char *sx_text_caveat(const SxResult *result) {
  if (!result->snapshot)
    return NULL;
  GString *text = g_string_new(NULL);
  if (!is_finished(result)) {
    g_autofree char *steps = sx_text_count(result->snapshot->steps);
    if (result->stand_in)
      g_string_printf(text, _("Still learning: step %s of %s"), steps, _(result->stand_in->title));
    else
      g_string_printf(text, _("Still learning: step %s"), steps);
  } else if (result->snapshot->status != SX_STATUS_CONVERGED) {
    append_part(text, sx_text_status(result));
  }
  if (result->notices & SX_NOTICE_HULLS_OVERLAP)
    append_part(text, _("Convex hulls overlap"));
  if (result->notices & SX_NOTICE_FLAT)
    append_part(text, _("w = 0, so no boundary"));
  if (result->notices & SX_NOTICE_APPROXIMATE)
    append_part(text, _("Approximate"));
  if (result->notices & SX_NOTICE_SQUARED_SLACK)
    append_part(text, _("Squared slack"));
  if (is_finished(result) && result->notices & SX_NOTICE_LOCAL_OPTIMUM)
    append_part(text, _("Local optimum"));
  if (result->settings->scaling)
    append_part(text, result->settings->scaling->method == SX_SCALE_MINMAX
                          ? _("Learned on min–max scaled features")
                          : _("Learned on standardised features"));
  return g_string_free(text, text->len == 0);
}

/* A choice goes without saying where it is the default, or where its own parameters tell it. */
static gboolean is_told(const SxParams *params, const SxParamSpec *spec) {
  if (!(spec->flags & SX_PARAM_TOLD) || spec->kind != SX_PARAM_CHOICE)
    return (spec->flags & SX_PARAM_TOLD) != 0;
  return sx_params_get(params, spec) != spec->fallback &&
         !((const SxDescriptor *)sx_params_get_choice(params, spec))->params;
}

char *sx_text_settings(const SxResult *result) {
  const SxParams *params = &result->settings->params;
  SxParamList list = sx_params_list(params, (const SxParamSpec *[]){&sx_learner_param, NULL});
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < list.count; i++) {
    const SxParamSpec *spec = list.specs[i];
    if (spec->flags & SX_PARAM_ADVANCED && !is_told(params, spec))
      continue;
    if (spec->kind == SX_PARAM_CHOICE && spec->flags & SX_PARAM_TOLD) {
      append_part(text, _(spec->label));
      g_string_append_printf(text, ": %s",
                             _(((const SxDescriptor *)sx_params_get_choice(params, spec))->title));
    } else if (spec->kind == SX_PARAM_CHOICE) {
      append_part(text, _(((const SxDescriptor *)sx_params_get_choice(params, spec))->title));
    } else if (spec->kind == SX_PARAM_FLAG) {
      if (sx_params_get(result->snapshot ? &result->snapshot->problem->params : params, spec) != 0)
        append_part(text, _(spec->label));
    } else {
      g_autofree char *value = sx_text_number(sx_params_get(params, spec), 3);
      append_part(text, _(spec->label));
      g_string_append_printf(text, " = %s", value);
    }
  }
  return g_string_free(text, FALSE);
}
