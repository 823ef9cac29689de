#include "app/cli/parameters.h"

#include "engine/base/error.h"
#include "engine/formats/classes.h"
#include "engine/learners/learner.h"
#include "engine/pipeline/settings.h"

#include <glib/gi18n-lib.h>

static int find_given(const SxRequest *request, const char *id) {
  for (guint i = 0; i < request->specs.count; i++)
    if (request->values[i] && g_str_equal(request->specs.specs[i]->id, id))
      return (int)i;
  return -1;
}

gboolean sx_request_gives(const SxRequest *request, const SxParamSpec *spec) {
  return find_given(request, spec->id) >= 0;
}

/* Whether the data have two classes or more is not known yet, so this is the list for more. */
static SxParamList list_in_force(const SxParams *params) {
  return sx_settings_list(params, SX_MAX_CLASSES);
}

/* "--learner c-svm --kernel linear" */
static char *describe_choices(const SxParams *params) {
  GString *text = g_string_new(NULL);
  SxParamList list = sx_params_list(params, (const SxParamSpec *[]){&sx_learner_param, NULL});
  for (guint i = 0; i < list.count; i++)
    if (list.specs[i]->kind == SX_PARAM_CHOICE && !(list.specs[i]->flags & SX_PARAM_ADVANCED))
      g_string_append_printf(
          text, "%s--%s %s", text->len > 0 ? " " : "", list.specs[i]->id,
          ((const SxDescriptor *)sx_params_get_choice(params, list.specs[i]))->id);
  return g_string_free(text, FALSE);
}

/* A stray --degree means that another model was intended. A stray --seed or --tol does not, and a
 * script may well pass it to every learner. */
static gboolean pass_over(SxRequest *request, guint index, const SxParams *params, GError **error) {
  const SxParamSpec *spec = request->specs.specs[index];
  g_autofree char *option = sx_option_name(spec);
  g_autofree char *choices = describe_choices(params);
  if (!(spec->flags & SX_PARAM_ADVANCED)) {
    g_set_error(error, SX_ERROR, SX_ERROR_PARAMETER, _("%s does not apply to %s"), option, choices);
    return FALSE;
  }
  double value = 0;
  if (!sx_param_parse(spec, request->values[index], &value, error))
    return FALSE;
  sx_request_warn(request, _("%s has no effect with %s."), option, choices);
  return TRUE;
}

gboolean sx_apply_parameters(SxRequest *request, SxParams *params, GError **error) {
  gboolean is_applied[SX_MAX_PARAMS] = {0};
  /* Parents come first, so setting a choice changes only the part of the list yet to come. */
  SxParamList list = list_in_force(params);
  for (guint i = 0; i < list.count; i++) {
    int given = find_given(request, list.specs[i]->id);
    if (given < 0)
      continue;
    if (!sx_settings_assign(params, list.specs[i]->id, request->values[given], error))
      return FALSE;
    is_applied[given] = TRUE;
    list = list_in_force(params);
  }
  for (guint i = 0; i < request->specs.count; i++)
    if (request->values[i] && !is_applied[i] && !pass_over(request, i, params, error))
      return FALSE;
  return sx_settings_check(params, error);
}

gboolean sx_apply_positive(const SxRequest *request, const SxDataset *data, SxParams *params,
                           GError **error) {
  if (!request->positive)
    return TRUE;
  gboolean is_trained[SX_MAX_CLASSES] = {0};
  for (gsize row = 0; row < data->n_rows; row++)
    is_trained[data->labels[row]] |= !data->is_test[row];
  const char *names[SX_MAX_CLASSES + 1] = {0};
  guint count = 0;
  for (guint label = 0; label < data->n_classes; label++)
    if (is_trained[label])
      names[count++] = data->class_names[label];

  g_autofree char *wanted = g_utf8_make_valid(request->positive, -1);
  int positive = sx_classes_match(names, wanted);
  if (count != 2)
    g_set_error(error, SX_ERROR, SX_ERROR_PARAMETER,
                _("--positive needs two classes, and the training data have %u"), count);
  else if (positive < 0)
    g_set_error(error, SX_ERROR, SX_ERROR_PARAMETER, _("--positive must be “%s” or “%s”, not “%s”"),
                names[0], names[1], wanted);
  else
    sx_params_set(params, &sx_swap_param, positive == 0);
  return count == 2 && positive >= 0;
}
