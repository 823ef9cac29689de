/* The only user of GtkFileChooserNative, which later GTK replaces. */
#include "ui/shell/file_chooser.h"

#include <string.h>

typedef struct {
  GtkWindow *parent;
  SxFileChosen chosen;
  gconstpointer data;
  const char *extension; /* NULL when opening */
} Choice;

/* A name typed without an ending gets the usual one, unless that would replace a file which the
 * chooser has not asked about. */
static GFile *complete_name(GFile *file, const char *extension) {
  g_autofree char *name = g_file_get_basename(file), *uri = g_file_get_uri(file);
  g_autofree char *longer_uri = g_strconcat(uri, ".", extension, NULL);
  g_autoptr(GFile) longer = g_file_new_for_uri(longer_uri);
  gboolean keep =
      strchr(name, '.') || g_file_query_exists(file, NULL) || g_file_query_exists(longer, NULL);
  return g_object_ref(keep ? file : longer);
}

static void on_response(GtkFileChooser *dialog, int response, gpointer data) {
  g_autofree Choice *choice = data;
  /* Quitting from another window can close the parent meanwhile. */
  gboolean is_wanted =
      response == GTK_RESPONSE_ACCEPT && gtk_widget_get_realized(GTK_WIDGET(choice->parent));
  g_autoptr(GFile) typed = is_wanted ? gtk_file_chooser_get_file(dialog) : NULL;
  g_autoptr(GFile) completed =
      typed && choice->extension ? complete_name(typed, choice->extension) : NULL;
  gtk_native_dialog_destroy(GTK_NATIVE_DIALOG(dialog));
  g_object_unref(dialog);
  choice->chosen(choice->parent, completed ? completed : typed, choice->data);
  g_object_unref(choice->parent);
}

static GtkFileChooser *new_chooser(const char *title, Choice choice) {
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new(
      title, g_object_ref(choice.parent),
      choice.extension ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(dialog), TRUE);
  g_signal_connect(dialog, "response", G_CALLBACK(on_response), g_memdup2(&choice, sizeof choice));
  return GTK_FILE_CHOOSER(dialog);
}

void sx_choose_file_to_open(GtkWindow *parent, const char *title, SxFileChosen chosen,
                            gconstpointer data) {
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(new_chooser(title, (Choice){parent, chosen, data})));
}

void sx_choose_file_to_save(GtkWindow *parent, const char *title, const char *stem,
                            const char *extension, GFile *neighbour, SxFileChosen chosen,
                            gconstpointer data) {
  GtkFileChooser *dialog = new_chooser(title, (Choice){parent, chosen, data, extension});
  g_autoptr(GFile) folder = neighbour ? g_file_get_parent(neighbour) : NULL;
  g_autofree char *name = g_strdelimit(g_strconcat(stem, ".", extension, NULL), "/", '-');
  if (folder)
    gtk_file_chooser_set_current_folder(dialog, folder, NULL);
  gtk_file_chooser_set_current_name(dialog, name);
  gtk_native_dialog_show(GTK_NATIVE_DIALOG(dialog));
}
