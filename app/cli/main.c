#include "app/cli/command.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>

#define PROGRAM "separatrix-cli"
#define USAGE_WIDTH 24

static const SxCommand *const commands[] = {&sx_train_command, &sx_predict_command,
                                            &sx_render_command, &sx_list_command, NULL};

static char *describe_commands(void) {
  GString *text = g_string_new(_("Usage: separatrix-cli COMMAND [OPTION…]"));
  g_string_append(text, "\n\n");
  for (const SxCommand *const *command = commands; *command; command++) {
    g_autofree char *usage = g_strdup_printf("  %s %s", (*command)->name, (*command)->operands);
    sx_append_aligned(text, usage, USAGE_WIDTH, _((*command)->summary));
  }
  sx_append_aligned(text, "  --version", USAGE_WIDTH, _("Show the version"));
  g_string_append_printf(
      text, "\n%s\n",
      _("DATA is a table, a LIBSVM or ARFF file, or a Separatrix document.\n"
        "“separatrix-cli COMMAND --help” shows a command’s options.\n"
        "Exit status: 0 done, 1 bad data or parameters, 2 bad usage, 3 not converged."));
  return g_string_free(text, FALSE);
}

static SxExit run_command(const SxCommand *command, char **arguments, GError **error) {
  g_autofree char *name = g_strconcat(PROGRAM " ", command->name, NULL);
  g_set_prgname(name);
  g_auto(SxRequest) request = {0};
  if (!sx_request_parse(&request, command, arguments, error) || request.help)
    return SX_EXIT_DONE;
  return command->run(&request, error);
}

static SxExit dispatch(char **arguments, GError **error) {
  g_autofree char *help = describe_commands();
  const char *word = arguments[0];
  if (!word) {
    fputs(help, stderr);
    return SX_EXIT_BAD_USAGE;
  }
  for (const SxCommand *const *command = commands; *command; command++)
    if (g_str_equal(word, (*command)->name))
      return run_command(*command, arguments, error);

  if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, word))
    sx_console_print(help);
  else if (g_str_equal(word, "--version"))
    sx_console_print(PROGRAM " " SX_VERSION "\n");
  else
    g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, _("There is no command “%s”"), word);
  return SX_EXIT_DONE;
}

int main(int argc, char **argv) {
  setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, SX_LOCALE_DIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  /* Paths are local, and GIO would otherwise look for a desktop's file service. */
  g_setenv("GIO_USE_VFS", "local", TRUE);
#ifdef SIGXFSZ
  /* A limit on file size then fails the write, as a full disk does. */
  signal(SIGXFSZ, SIG_IGN);
#endif

  g_autoptr(GError) error = NULL;
  SxExit status = dispatch(argv + (argc > 0), &error);
  if (!error && (fflush(stdout) != 0 || ferror(stdout)))
    g_set_error(&error, G_IO_ERROR, G_IO_ERROR_FAILED, _("Could not write the output: %s"),
                g_strerror(errno));
  if (!error)
    return status;
  sx_console_tell(PROGRAM ": %s", error->message);
  if (error->domain != G_OPTION_ERROR)
    return SX_EXIT_BAD_INPUT;
  sx_console_tell(_("Try “%s --help”."), g_get_prgname() ? g_get_prgname() : PROGRAM);
  return SX_EXIT_BAD_USAGE;
}
