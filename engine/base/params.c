#include "engine/base/params.h"

#include "engine/base/error.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static guint find_entry(const SxParams *params, const SxParamSpec *spec) {
  guint index = 0;
  while (index < params->count && params->entries[index].spec != spec)
    index++;
  return index;
}

gboolean sx_params_is_set(const SxParams *params, const SxParamSpec *spec) {
  return find_entry(params, spec) < params->count;
}

double sx_params_get(const SxParams *params, const SxParamSpec *spec) {
  guint index = find_entry(params, spec);
  return index < params->count ? params->entries[index].value : spec->fallback;
}

void sx_params_set(SxParams *params, const SxParamSpec *spec, double value) {
  guint index = find_entry(params, spec);
  g_assert(index < SX_MAX_PARAMS);
  params->count = MAX(params->count, index + 1);
  params->entries[index].spec = spec;
  params->entries[index].value = value;
}

void sx_params_unset(SxParams *params, const SxParamSpec *spec) {
  guint index = find_entry(params, spec);
  if (index < params->count)
    params->entries[index] = params->entries[--params->count];
}

static gboolean agrees_with(const SxParams *params, const SxParams *other) {
  for (guint i = 0; i < params->count; i++)
    if (params->entries[i].value != sx_params_get(other, params->entries[i].spec))
      return FALSE;
  return TRUE;
}

gboolean sx_params_equal(const SxParams *one, const SxParams *other) {
  return agrees_with(one, other) && agrees_with(other, one);
}

gconstpointer sx_params_get_choice(const SxParams *params, const SxParamSpec *spec) {
  return spec->choices[(guint)sx_params_get(params, spec)];
}

void sx_params_set_choice(SxParams *params, const SxParamSpec *spec, gconstpointer entry) {
  guint index = 0;
  for (; spec->choices[index] != entry; index++)
    g_assert(spec->choices[index] != NULL);
  sx_params_set(params, spec, index);
}

static gboolean is_listed(const SxParamList *list, const SxParamSpec *spec) {
  for (guint i = 0; i < list->count; i++)
    if (list->specs[i] == spec)
      return TRUE;
  return FALSE;
}

static void collect(SxParamList *list, const SxParams *params, const SxParamSpec *const *specs) {
  for (; specs && *specs; specs++) {
    const SxParamSpec *spec = *specs;
    if (is_listed(list, spec))
      continue;
    g_assert(list->count < SX_MAX_PARAMS);
    list->specs[list->count++] = spec;
    for (guint i = 0; spec->kind == SX_PARAM_CHOICE && spec->choices[i]; i++)
      if (!params || sx_params_get(params, spec) == i)
        collect(list, params, spec->choices[i]->params);
  }
}

SxParamList sx_params_list(const SxParams *params, const SxParamSpec *const *roots) {
  SxParamList list = {0};
  collect(&list, params, roots);
  return list;
}

const SxParamSpec *sx_param_list_find(const SxParamList *list, const char *id) {
  for (guint i = 0; i < list->count; i++)
    if (g_str_equal(list->specs[i]->id, id))
      return list->specs[i];
  return NULL;
}

const SxDescriptor *sx_params_bring_in_stand_in(SxParams *params, const SxParamSpec *const *roots) {
  SxParamList list = sx_params_list(params, roots);
  for (guint i = 0; i < list.count; i++) {
    const SxDescriptor *chosen =
        list.specs[i]->kind == SX_PARAM_CHOICE ? sx_params_get_choice(params, list.specs[i]) : NULL;
    if (chosen && chosen->replayed_as) {
      sx_params_set_choice(params, list.specs[i], chosen->replayed_as);
      return chosen->replayed_as;
    }
  }
  return NULL;
}

char *sx_param_key(const SxParamSpec *spec) {
  return spec->scope ? g_strconcat(spec->scope, ".", spec->id, NULL) : g_strdup(spec->id);
}

static gboolean refuse_number(const SxParamSpec *spec, const char *text, GError **error) {
  char low[G_ASCII_DTOSTR_BUF_SIZE], high[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(low, sizeof low, "%.10g", spec->minimum);
  g_ascii_formatd(high, sizeof high, "%.10g", spec->maximum);
  g_set_error(error, SX_ERROR, SX_ERROR_PARAMETER,
              spec->kind == SX_PARAM_REAL ? _("%s must be a number from %s to %s, not “%s”")
                                          : _("%s must be a whole number from %s to %s, not “%s”"),
              spec->id, low, high, text);
  return FALSE;
}

static gboolean accepts(const SxParamSpec *spec, double value) {
  if (value == INFINITY)
    return (spec->flags & SX_PARAM_ALLOWS_INFINITY) != 0;
  return value >= spec->minimum && value <= spec->maximum &&
         (spec->kind == SX_PARAM_REAL || value == floor(value));
}

gboolean sx_param_check(const SxParamSpec *spec, double value, GError **error) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  return accepts(spec, value) ||
         refuse_number(spec, g_ascii_formatd(text, sizeof text, "%g", value), error);
}

gboolean sx_param_check_classes(const SxParamSpec *spec, double value, const gsize sizes[2],
                                const char *const names[2], GError **error) {
  double limit = spec->limit_for_classes(sizes[0], sizes[1]);
  if (value <= limit * (1 + 1e-12))
    return TRUE;
  /* Rounded down, so that the number named is one that works. */
  double unit = pow(10, floor(log10(limit)) - 3);
  char most[G_ASCII_DTOSTR_BUF_SIZE], given[G_ASCII_DTOSTR_BUF_SIZE];
  g_set_error(
      error, SX_ERROR, SX_ERROR_PARAMETER,
      _("%s can be at most %s here, not %s: the classes “%s” and “%s” have %zu and %zu training "
        "points"),
      _(spec->label), g_ascii_formatd(most, sizeof most, "%.4g", floor(limit / unit + 1e-9) * unit),
      g_ascii_formatd(given, sizeof given, "%.10g", value), names[0], names[1], sizes[0], sizes[1]);
  return FALSE;
}

static gboolean parse_word(const SxParamSpec *spec, const char *text, double *value,
                           GError **error) {
  static const SxDescriptor no = {"false"}, yes = {"true"};
  static const SxDescriptor *const truths[] = {&no, &yes, NULL};
  const SxDescriptor *const *words = spec->kind == SX_PARAM_FLAG ? truths : spec->choices;

  g_autoptr(GString) known = g_string_new(NULL);
  for (guint i = 0; words[i]; i++) {
    if (g_ascii_strcasecmp(words[i]->id, text) == 0) {
      *value = i;
      return TRUE;
    }
    g_string_append_printf(known, "%s%s", i > 0 ? ", " : "", words[i]->id);
  }
  g_set_error(error, SX_ERROR, SX_ERROR_PARAMETER, _("%s must be one of %s, not “%s”"), spec->id,
              known->str, text);
  return FALSE;
}

gboolean sx_param_parse(const SxParamSpec *spec, const char *text, double *value, GError **error) {
  if (spec->kind == SX_PARAM_CHOICE || spec->kind == SX_PARAM_FLAG)
    return parse_word(spec, text, value, error);
  char *end = NULL;
  double number = g_ascii_strtod(text, &end);
  if (end == text || *end != '\0' || !accepts(spec, number))
    return refuse_number(spec, text, error);
  *value = number;
  return TRUE;
}
