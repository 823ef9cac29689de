#include "app/cli/command.h"

#include "engine/pipeline/settings.h"

#include <glib/gi18n-lib.h>

typedef struct {
  SxOptionGroups group;
  char letter;
  const char *name;
  gsize offset;
  const char *placeholder;
  const char *help;
} TextOption;

#define AT(member) G_STRUCT_OFFSET(SxRequest, member)

static const TextOption text_options[] = {
    {SX_TAKES_PICTURE, 'o', "output", AT(output), "OUT",
     N_("The picture: .png, .svg, .pdf, or .gif for the whole run")},
    {SX_TAKES_PICTURE, 0, "view", AT(view), "ID", N_("What to draw")},
    {SX_TAKES_PICTURE, 0, "step", AT(step), "N",
     N_("Draw the state after N steps, not the result")},
    {SX_TAKES_PICTURE, 0, "size", AT(size), "WxH", N_("The size in pixels")},
    {SX_TAKES_LEARNING, 0, "test", AT(test), "DATA", N_("A second file, to test on")},
    {SX_TAKES_OUTPUTS, 0, "scores", AT(scores), "OUT.csv",
     N_("Write each test row’s label and score, or else each training row’s")},
    {SX_TAKES_OUTPUTS, 0, "model", AT(model), "OUT", N_("Write the model, for predict")},
    {SX_TAKES_OUTPUTS, 0, "libsvm-model", AT(libsvm_model), "OUT",
     N_("Write a LIBSVM model, with its data beside it")},
    {SX_TAKES_OUTPUTS, 0, "trace", AT(trace), "OUT.jsonl", N_("Write each step as a line of JSON")},
    {SX_TAKES_READING, 0, "label", AT(label), "COLUMN",
     N_("The label column, by name or by number from 1")},
    {SX_TAKES_READING, 0, "columns", AT(columns), "A,B", N_("The feature columns, likewise")},
    {SX_TAKES_READING, 0, "encoding", AT(encoding), "NAME",
     N_("The data’s encoding if not UTF-8, such as GB18030 or UTF-16")},
    {SX_TAKES_LEARNING, 0, "positive", AT(positive), "LABEL",
     N_("Which of two classes is +1; otherwise the later")},
};

/* Values are taken as file names, since GLib would convert other text from the locale's charset
 * and refuse a Chinese column name under LANG=C. */
static void add_text(GArray *entries, const char *name, char letter, char **slot, const char *help,
                     const char *placeholder) {
  GOptionEntry entry = {name, letter, 0, G_OPTION_ARG_FILENAME, slot, help, placeholder};
  g_array_append_val(entries, entry);
}

static void add_flag(GArray *entries, const char *name, char letter, gboolean *slot,
                     const char *help) {
  GOptionEntry entry = {name, letter, 0, G_OPTION_ARG_NONE, slot, help};
  g_array_append_val(entries, entry);
}

static void add_params(GArray *entries, SxRequest *request) {
  static const char *const placeholders[] = {[SX_PARAM_REAL] = "X",
                                             [SX_PARAM_INTEGER] = "N",
                                             [SX_PARAM_FLAG] = "true|false",
                                             [SX_PARAM_CHOICE] = "ID"};
  SxParamList all = sx_settings_list_all(), defaults = sx_settings_list(&(SxParams){0}, 2);
  for (guint i = 0; i < all.count; i++) {
    const SxParamSpec *spec = all.specs[i];
    /* --positive says the same without depending on the order of classes. */
    if (spec == &sx_swap_param || sx_param_list_find(&request->specs, spec->id))
      continue;
    /* Of several with one id, the one in force by default explains the option. */
    const SxParamSpec *usual = sx_param_list_find(&defaults, spec->id);
    add_text(entries, spec->id, spec->id[1] ? 0 : spec->id[0],
             &request->values[request->specs.count], _((usual ? usual : spec)->help),
             placeholders[spec->kind]);
    request->specs.specs[request->specs.count++] = spec;
  }
}

static GArray *list_entries(SxRequest *request, SxOptionGroups groups) {
  GArray *entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));
  for (const TextOption *option = text_options; option < text_options + G_N_ELEMENTS(text_options);
       option++)
    if (groups & option->group)
      add_text(entries, option->name, option->letter, G_STRUCT_MEMBER_P(request, option->offset),
               _(option->help), option->placeholder);
  if (groups & SX_TAKES_LEARNING)
    add_params(entries, request);
  if (groups & SX_TAKES_JSON)
    add_flag(entries, "json", 0, &request->json, _("Print one JSON object"));
  add_flag(entries, "help", 'h', &request->help, _("Show this help"));
  GOptionEntry rest = {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request->operands};
  return g_array_append_val(entries, rest);
}

gboolean sx_request_parse(SxRequest *request, const SxCommand *command, char **arguments,
                          GError **error) {
  request->warnings = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GArray) entries = list_entries(request, command->options);
  g_autoptr(GOptionContext) context = g_option_context_new(command->operands);
  g_option_context_set_help_enabled(context, FALSE);
  g_option_context_set_summary(context, _(command->summary));
  g_option_context_add_main_entries(context, (GOptionEntry *)(gpointer)entries->data, NULL);
  if (command->options & SX_TAKES_LEARNING)
    g_option_context_set_description(context,
                                     _("“separatrix-cli list” shows each ID and default."));

  g_auto(GStrv) copy = g_strdupv(arguments);
  if (!g_option_context_parse_strv(context, &copy, error))
    return FALSE;
  if (request->help) {
    g_autofree char *help = g_option_context_get_help(context, FALSE, NULL);
    sx_console_print(help);
    return TRUE;
  }
  if ((request->operands ? g_strv_length(request->operands) : 0) == command->n_operands)
    return TRUE;
  g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _("Usage: separatrix-cli %s %s"),
              command->name, command->operands);
  return FALSE;
}

void sx_request_clear(SxRequest *request) {
  for (gsize i = 0; i < G_N_ELEMENTS(text_options); i++)
    g_free(G_STRUCT_MEMBER(char *, request, text_options[i].offset));
  for (guint i = 0; i < request->specs.count; i++)
    g_free(request->values[i]);
  g_strfreev(request->operands);
  g_clear_pointer(&request->warnings, g_ptr_array_unref);
}

void sx_request_warn(SxRequest *request, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *sentence = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  sx_console_tell("%s", sentence);
  g_ptr_array_add(request->warnings, g_utf8_make_valid(sentence, -1));
}

char *sx_option_name(const SxParamSpec *spec) {
  return g_strconcat(spec->id[1] ? "--" : "-", spec->id, NULL);
}
