#include "engine/pipeline/settings.h"

#include "engine/base/error.h"
#include "engine/base/shared.h"
#include "engine/learners/learner.h"
#include "engine/learners/svm_method.h"
#include "engine/multiclass/scheme.h"

#include <glib/gi18n-lib.h>

/* About that of a few clusters clicked on −5…5. With γ = 1 each click would be an island. */
#define EMPTY_CANVAS_VARIANCE 5

const SxParamSpec sx_swap_param = {
    .id = "swap-classes",
    .label = N_("Swap +1 and −1"),
    .help = N_("Make the earlier of the two classes the positive one"),
    .kind = SX_PARAM_FLAG,
    .flags = SX_PARAM_ADVANCED,
    .maximum = 1,
};

static const SxParamSpec *const all_roots[] = {&sx_learner_param, &sx_multiclass_param,
                                               &sx_swap_param, &sx_scale_param, NULL};

SxParamList sx_settings_list(const SxParams *params, guint n_classes) {
  const SxParamSpec *by_classes = sx_learner_needs_scheme(params, n_classes) ? &sx_multiclass_param
                                  : n_classes > 2                            ? &sx_scale_param
                                                                             : &sx_swap_param;
  return sx_params_list(
      params, (const SxParamSpec *[]){&sx_learner_param, by_classes, &sx_scale_param, NULL});
}

SxParamList sx_settings_list_all(void) {
  return sx_params_list(NULL, all_roots);
}

static gboolean assign_list(SxParams *params, const SxParamSpec *spec, const char *text,
                            GError **error) {
  const SxDescriptor *last = spec->choices[g_strv_length((GStrv)spec->choices) - 1];
  g_auto(GStrv) items = g_strsplit(text, ",", 0);
  guint count = g_strv_length((GStrv)last->params);
  if (g_strv_length(items) != count) {
    g_set_error(error, SX_ERROR, SX_ERROR_PARAMETER, _("%s takes a list of %u numbers, not “%s”"),
                spec->id, count, text);
    return FALSE;
  }
  sx_params_set_choice(params, spec, last);
  for (guint i = 0; i < count; i++)
    if (!sx_settings_assign(params, last->params[i]->id, g_strstrip(items[i]), error))
      return FALSE;
  return TRUE;
}

gboolean sx_settings_assign(SxParams *params, const char *id, const char *text, GError **error) {
  SxParamList list = sx_params_list(params, all_roots);
  const SxParamSpec *spec = sx_param_list_find(&list, id);
  double value = 0;
  if (!spec) {
    g_set_error(error, SX_ERROR, SX_ERROR_PARAMETER,
                _("%s does not apply to the chosen learner and kernel"), id);
    return FALSE;
  }
  if (spec->flags & SX_PARAM_TAKES_LIST && strchr(text, ','))
    return assign_list(params, spec, text, error);
  if (spec->flags & SX_PARAM_TAKES_NUMBER && (g_ascii_isdigit(*text) || *text == '.')) {
    guint last = 0;
    while (spec->choices[last + 1])
      last++;
    sx_params_set(params, spec, last);
    spec = spec->choices[last]->params[0];
  }
  if (!sx_param_parse(spec, text, &value, error))
    return FALSE;
  sx_params_set(params, spec, value);
  return TRUE;
}

gboolean sx_settings_offer(const SxParams *params, const SxParamSpec *spec, guint choice) {
  return spec != &sx_solver_param ||
         !sx_svm_objection(params, (const SxSolverType *)spec->choices[choice]);
}

gboolean sx_settings_check(const SxParams *params, GError **error) {
  SxParamList list = sx_params_list(params, all_roots);
  if (!sx_param_list_find(&list, sx_solver_param.id))
    return TRUE;
  const SxSolverType *solver = sx_params_get_choice(params, &sx_solver_param);
  const SxDescriptor *learner = sx_params_get_choice(params, &sx_learner_param),
                     *kernel = sx_params_get_choice(params, &sx_kernel_param);
  const char *objection = sx_svm_objection(params, solver);
  if (objection)
    g_set_error(error, SX_ERROR, SX_ERROR_PARAMETER,
                _("The solver “%s” cannot train “%s” with the kernel “%s”: %s"), solver->about.id,
                learner->id, kernel->id, objection);
  return !objection;
}

void sx_settings_reconcile(SxParams *params) {
  if (!sx_settings_check(params, NULL))
    sx_params_unset(params, &sx_solver_param);
}

const SxDescriptor *sx_settings_bring_in_stand_in(SxParams *params) {
  return sx_params_bring_in_stand_in(params, all_roots);
}

/* The smallest and the largest of the classes that have training rows. */
typedef struct {
  guint n_classes;
  gsize sizes[2];
  const char *names[2];
} Extremes;

static Extremes find_extreme_classes(const SxDataset *data) {
  gsize sizes[SX_MAX_CLASSES] = {0};
  for (gsize row = 0; row < data->n_rows; row++)
    sizes[data->labels[row]] += !data->is_test[row];
  Extremes extremes = {.sizes = {G_MAXSIZE, 0}};
  for (guint label = 0; label < data->n_classes; label++) {
    extremes.n_classes += sizes[label] > 0;
    for (guint end = 0; end < 2 && sizes[label] > 0; end++)
      if (end == 0 ? sizes[label] < extremes.sizes[0] : sizes[label] >= extremes.sizes[1]) {
        extremes.sizes[end] = sizes[label];
        extremes.names[end] = data->class_names[label];
      }
  }
  return extremes;
}

double sx_settings_find_limit(const SxParamSpec *spec, const SxDataset *data) {
  Extremes extremes = spec->limit_for_classes ? find_extreme_classes(data) : (Extremes){0};
  return extremes.n_classes < 2 ? spec->maximum
                                : spec->limit_for_classes(extremes.sizes[0], extremes.sizes[1]);
}

gboolean sx_settings_check_classes(const SxParams *params, const SxDataset *data, GError **error) {
  SxParamList list = sx_params_list(params, all_roots);
  for (guint i = 0; i < list.count; i++) {
    const SxParamSpec *spec = list.specs[i];
    if (!spec->limit_for_classes && !(spec->flags & SX_PARAM_OF_POSITIVE_CLASS))
      continue;
    Extremes extremes = find_extreme_classes(data);
    if (spec->flags & SX_PARAM_OF_POSITIVE_CLASS && extremes.n_classes > 2) {
      g_set_error(error, SX_ERROR, SX_ERROR_PARAMETER,
                  _("“%s” needs two classes, and the training data have %u"), _(spec->label),
                  extremes.n_classes);
      return FALSE;
    }
    if (spec->limit_for_classes && extremes.n_classes >= 2 &&
        !sx_param_check_classes(spec, sx_params_get(params, spec), extremes.sizes, extremes.names,
                                error))
      return FALSE;
  }
  return TRUE;
}

static void clear_settings(gpointer block) {
  sx_shared_unref(((SxSettings *)block)->scaling);
}

const SxSettings *sx_settings_new(const SxParams *params, const SxScaling *scaling) {
  SxSettings *settings = sx_shared_new(sizeof *settings, clear_settings);
  *settings = (SxSettings){*params, sx_shared_ref(scaling)};
  return settings;
}

static const SxSettings *fill_in(SxParams params, const SxDataset *data, gboolean drawn,
                                 gboolean replace) {
  SxScaleMethod method = (SxScaleMethod)sx_params_get(&params, &sx_scale_param);
  sx_autoshared const SxScaling *scaling = sx_scaling_fit(data, method);
  double variance =
      data->n_rows > 0 ? sx_scaling_total_variance(scaling, data) : EMPTY_CANVAS_VARIANCE;
  SxParamList list = sx_settings_list_all();
  for (guint i = 0; i < list.count; i++) {
    const SxParamSpec *spec = list.specs[i];
    if (!(spec->flags & SX_PARAM_INVERSE_SPREAD) || (!replace && sx_params_is_set(&params, spec)))
      continue;
    gboolean kept = variance == 0 || (drawn && spec->flags & SX_PARAM_KEPT_WHEN_DRAWN);
    sx_params_set(&params, spec,
                  kept ? spec->fallback : CLAMP(1 / variance, spec->minimum, spec->maximum));
  }
  return sx_settings_new(&params, scaling);
}

const SxSettings *sx_settings_resolve(const SxParams *params, const SxDataset *data,
                                      gboolean drawn) {
  return fill_in(*params, data, drawn, FALSE);
}

const SxSettings *sx_settings_suggest(const SxParams *params, const SxDataset *data,
                                      gboolean drawn) {
  return fill_in(*params, data, drawn, TRUE);
}

const SxSettings *sx_settings_renew(const SxSettings *settings, const SxDataset *before,
                                    const SxDataset *after, gboolean drawn) {
  sx_autoshared const SxSettings *old = sx_settings_suggest(&settings->params, before, drawn);
  sx_autoshared const SxSettings *new = sx_settings_suggest(&settings->params, after, drawn);
  gboolean units_change = (settings->scaling == NULL) != (new->scaling == NULL);
  SxParams params = new->params;
  for (guint i = 0; i < params.count && !units_change; i++) {
    const SxParamSpec *spec = params.entries[i].spec;
    if (sx_params_get(&settings->params, spec) != sx_params_get(&old->params, spec))
      params.entries[i].value = sx_params_get(&settings->params, spec);
  }
  return sx_settings_new(&params, new->scaling);
}
