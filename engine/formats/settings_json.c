#include "engine/formats/settings_json.h"

#include "engine/base/error.h"
#include "engine/base/shared.h"
#include "engine/formats/cell.h"

#include <glib/gi18n-lib.h>
#include <math.h>

json_t *sx_json_from_param(const SxParams *params, const SxParamSpec *spec) {
  double value = sx_params_get(params, spec);
  if (spec->kind == SX_PARAM_CHOICE)
    return json_string(spec->choices[(guint)value]->id);
  if (spec->kind == SX_PARAM_FLAG)
    return json_boolean(value != 0);
  if (isinf(value))
    return json_string("inf");
  return spec->kind == SX_PARAM_INTEGER ? json_integer((json_int_t)value) : json_real(value);
}

/* Defaults in force are written too, so that a later change of default changes no saved result. */
static json_t *from_params(const SxParams *params) {
  json_t *object = json_object();
  SxParamList all = sx_settings_list_all();
  SxParamList in_force[] = {sx_settings_list(params, 2), sx_settings_list(params, 3)};
  for (guint i = 0; i < all.count; i++) {
    const SxParamSpec *spec = all.specs[i];
    g_autofree char *key = sx_param_key(spec);
    if (sx_params_is_set(params, spec) || sx_param_list_find(&in_force[0], spec->id) == spec ||
        sx_param_list_find(&in_force[1], spec->id) == spec)
      json_object_set_new(object, key, sx_json_from_param(params, spec));
  }
  return object;
}

json_t *sx_json_from_settings(const SxSettings *settings) {
  const SxScaling *scaling = settings->scaling;
  json_t *object = json_pack("{so}", "parameters", from_params(&settings->params));
  if (scaling) {
    gsize size = scaling->n_features * sizeof(double);
    json_object_set_new(object, "scaling",
                        json_pack("{ss so so}", "method",
                                  sx_scale_param.choices[scaling->method]->id, "offsets",
                                  sx_json_from_bytes(scaling->offsets, size), "factors",
                                  sx_json_from_bytes(scaling->factors, size)));
  }
  return object;
}

static const SxParamSpec *find_by_key(const SxParamList *list, const char *wanted) {
  for (guint i = 0; i < list->count; i++) {
    g_autofree char *key = sx_param_key(list->specs[i]);
    if (g_str_equal(key, wanted))
      return list->specs[i];
  }
  return NULL;
}

static void read_param(const SxParamSpec *spec, const json_t *member, SxParams *params,
                       GError **fault) {
  double value = json_is_boolean(member) ? json_is_true(member) : json_number_value(member);
  gboolean is_plain = spec->kind == SX_PARAM_FLAG
                          ? json_is_boolean(member)
                          : spec->kind != SX_PARAM_CHOICE && json_is_number(member);
  sx_json_require(is_plain || json_is_string(member), spec->id, fault);
  if (*fault)
    return;
  if (is_plain ? spec->kind == SX_PARAM_FLAG || sx_param_check(spec, value, fault)
               : sx_param_parse(spec, json_string_value(member), &value, fault))
    sx_params_set(params, spec, value);
  else
    g_prefix_error_literal(fault, _("The file is damaged, or from a newer Separatrix: "));
}

static SxParams to_params(json_t *object, GError **fault) {
  SxParams params = {0};
  SxParamList all = sx_settings_list_all();
  sx_json_require(json_is_object(object), "parameters", fault);
  for (void *at = json_object_iter(object); at && !*fault; at = json_object_iter_next(object, at)) {
    const SxParamSpec *spec = find_by_key(&all, json_object_iter_key(at));
    g_autofree char *key = sx_cell_excerpt(json_object_iter_key(at));
    if (spec)
      read_param(spec, json_object_iter_value(at), &params, fault);
    else
      g_set_error(fault, SX_ERROR, SX_ERROR_UNSUPPORTED,
                  _("The file has a parameter “%s”, which needs a newer Separatrix"), key);
  }
  return params;
}

static const SxScaling *to_scaling(const json_t *object, gsize n_features, GError **fault) {
  double method = 0;
  sx_param_parse(&sx_scale_param, sx_json_get_string(object, "method", fault), &method, NULL);
  sx_json_require(method == SX_SCALE_STANDARD || method == SX_SCALE_MINMAX, "method", fault);
  sx_autoshared const double *offsets = sx_json_get_reals(object, "offsets", n_features, fault);
  sx_autoshared const double *factors = sx_json_get_reals(object, "factors", n_features, fault);
  if (*fault)
    return NULL;
  SxScaling *scaling = sx_scaling_new((SxScaleMethod)method, n_features);
  for (gsize i = 0; i < n_features; i++) {
    scaling->offsets[i] = offsets[i];
    scaling->factors[i] = factors[i];
    /* All that fitting can give, and scaled values stay finite. */
    sx_json_require(fabs(offsets[i]) <= 2 * SX_MAX_MAGNITUDE, "offsets", fault);
    sx_json_require(factors[i] >= 0.1 / SX_MAX_MAGNITUDE && factors[i] <= 1e170, "factors", fault);
  }
  return scaling;
}

const SxSettings *sx_json_to_settings(const json_t *object, gsize n_features, GError **fault) {
  SxParams params = to_params(json_object_get(object, "parameters"), fault);
  const json_t *member = json_object_get(object, "scaling");
  sx_autoshared const SxScaling *scaling = member ? to_scaling(member, n_features, fault) : NULL;
  return *fault ? NULL : sx_settings_new(&params, scaling);
}
