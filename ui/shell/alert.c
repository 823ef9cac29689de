/* The only user of AdwMessageDialog, which later libadwaita replaces. */
#include "ui/shell/alert.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

void sx_alert(GtkWindow *parent, const char *heading, const char *body) {
  GtkWidget *dialog = adw_message_dialog_new(parent, heading, body);
  adw_message_dialog_add_response(ADW_MESSAGE_DIALOG(dialog), "close", _("_Close"));
  adw_message_dialog_set_default_response(ADW_MESSAGE_DIALOG(dialog), "close");
  gtk_window_present(GTK_WINDOW(dialog));
}

typedef struct {
  GtkWindow *parent;
  void (*answered)(GtkWindow *parent, SxAnswer answer);
} Question;

static void on_response(AdwMessageDialog *dialog, const char *response, gpointer data) {
  g_autofree Question *question = data;
  g_signal_handlers_disconnect_by_data(dialog, question);
  question->answered(question->parent, g_str_equal(response, "save")      ? SX_ANSWER_SAVE
                                       : g_str_equal(response, "discard") ? SX_ANSWER_DISCARD
                                                                          : SX_ANSWER_CANCEL);
}

void sx_ask_to_save(GtkWindow *parent, const char *name,
                    void (*answered)(GtkWindow *parent, SxAnswer answer)) {
  g_autofree char *body =
      g_strdup_printf(_("“%s” has changes that will be lost unless saved."), name);
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG(adw_message_dialog_new(parent, _("Save Changes?"), body));
  adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "discard", _("_Discard"), "save",
                                   _("_Save"), NULL);
  adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, "save");
  g_signal_connect(dialog, "response", G_CALLBACK(on_response),
                   g_memdup2(&(Question){parent, answered}, sizeof(Question)));
  gtk_window_present(GTK_WINDOW(dialog));
}
