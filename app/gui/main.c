#include "ui/shell/application.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <locale.h>

static int on_options(GApplication *application, GVariantDict *options, const char *program) {
  if (g_variant_dict_contains(options, "version")) {
    g_print("separatrix %s\n", SX_VERSION);
    return EXIT_SUCCESS;
  }
  if (gtk_init_check())
    return -1;
  /* Started by a path, the program may not be installed, but the CLI lies beside it. */
  g_printerr("%s\n\n  %s-cli train DATA\n  %s-cli render DATA -o picture.png\n",
             _("There is no display to open a window on. These work without one:"), program,
             program);
  return EXIT_FAILURE;
}

static gboolean on_signal(gpointer application) {
  sx_application_stop(application);
  return G_SOURCE_CONTINUE;
}

int main(int argc, char **argv) {
  setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, SX_LOCALE_DIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);

  g_autoptr(SxApplication) self = sx_application_new();
  GApplication *application = G_APPLICATION(self);
  g_application_set_option_context_parameter_string(application, _("[FILE…]"));
  g_application_add_main_option(application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                _("Show the version"), NULL);
  g_signal_connect(application, "handle-local-options", G_CALLBACK(on_options), argv[0]);
  const int signals[] = {SIGINT, SIGTERM, SIGHUP};
  for (gsize i = 0; i < G_N_ELEMENTS(signals); i++)
    g_unix_signal_add(signals[i], on_signal, self);
  return g_application_run(application, argc, argv);
}
