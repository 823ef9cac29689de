#include "app/cli/command.h"
#include "engine/pipeline/settings.h"
#include "ui/render/view.h"

#include <glib/gi18n-lib.h>

#define ID_WIDTH 16

static SxParamList list_choices(void) {
  SxParamList all = sx_settings_list_all(), choices = {0};
  for (guint i = 0; i < all.count; i++)
    if (all.specs[i]->kind == SX_PARAM_CHOICE)
      choices.specs[choices.count++] = all.specs[i];
  choices.specs[choices.count++] = &sx_view_param;
  return choices;
}

/* "--gamma (from the data), --degree 3" */
static char *describe_defaults(const SxDescriptor *choice) {
  GString *text = g_string_new(NULL);
  for (const SxParamSpec *const *spec = choice->params; spec && *spec; spec++) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    const char *value = g_ascii_formatd(digits, sizeof digits, "%.10g", (*spec)->fallback);
    if ((*spec)->kind == SX_PARAM_CHOICE)
      value = (*spec)->choices[(guint)(*spec)->fallback]->id;
    else if ((*spec)->kind == SX_PARAM_FLAG)
      value = (*spec)->fallback != 0 ? "true" : "false";
    else if ((*spec)->flags & SX_PARAM_INVERSE_SPREAD)
      value = _("(from the data)");
    g_autofree char *option = sx_option_name(*spec);
    g_string_append_printf(text, "%s%s %s", text->len > 0 ? ", " : "", option, value);
  }
  return g_string_free(text, FALSE);
}

static void append_choices(GString *text, const SxParamSpec *spec) {
  g_autofree char *option = sx_option_name(spec);
  sx_append_aligned(text, option, ID_WIDTH, _(spec->help));
  for (guint i = 0; spec->choices[i]; i++) {
    const SxDescriptor *choice = spec->choices[i];
    g_autofree char *id = g_strdup_printf("%s %s", i == spec->fallback ? "*" : " ", choice->id);
    sx_append_aligned(text, id, ID_WIDTH, _(choice->summary ? choice->summary : choice->title));
    g_autofree char *defaults = describe_defaults(choice);
    if (*defaults)
      sx_append_aligned(text, "", ID_WIDTH + 2, defaults);
  }
  g_string_append_c(text, '\n');
}

static void print_ids(const SxParamList *choices) {
  json_t *object = json_object();
  for (guint i = 0; i < choices->count; i++) {
    json_t *ids = json_array();
    for (const SxDescriptor *const *choice = choices->specs[i]->choices; *choice; choice++)
      json_array_append_new(ids, json_string((*choice)->id));
    json_object_set_new(object, choices->specs[i]->id, ids);
  }
  sx_console_print_json(object);
  json_decref(object);
}

static SxExit list(SxRequest *request, GError **error) {
  SxParamList choices = list_choices();
  if (request->json) {
    print_ids(&choices);
    return SX_EXIT_DONE;
  }
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < choices.count; i++)
    append_choices(text, choices.specs[i]);
  g_string_append_printf(
      text, "%s\n",
      _("* marks the default. Under a choice stand its own options and their defaults."));
  sx_console_print(text->str);
  return SX_EXIT_DONE;
}

const SxCommand sx_list_command = {
    .name = "list",
    .operands = "",
    .summary = N_("Show the learners, kernels and other choices"),
    .options = SX_TAKES_JSON,
    .run = list,
};
