/* Saving, and closing without losing anything. */
#include "engine/base/shared.h"
#include "engine/formats/document_file.h"
#include "ui/shell/alert.h"
#include "ui/shell/file_chooser.h"
#include "ui/shell/recent.h"
#include "ui/shell/window_private.h"

#include <glib/gi18n-lib.h>

typedef struct {
  SxWindow *window;
  GFile *file;
  const SxDocument *document;
  guint64 serial;
} Saving;

static void clear_saving(gpointer block) {
  g_object_unref(((Saving *)block)->file);
  sx_shared_unref(((Saving *)block)->document);
}

static gboolean write_document(gpointer data, SxTask *task, GError **error) {
  const Saving *saving = data;
  return sx_document_save(saving->document, saving->file, task, error);
}

static void on_saved(gpointer data, const GError *error) {
  const Saving *saving = data;
  SxWindow *self = saving->window;
  gboolean closes = self->closes_after_saving;
  self->is_saving = self->closes_after_saving = FALSE;
  sx_window_update_actions(self);
  if (error) {
    sx_window_report(self, _("Cannot Save"), error);
    return;
  }
  sx_session_mark_saved(self->session, saving->serial, saving->file);
  g_set_object(&self->last_file, saving->file);
  sx_recent_add(saving->file);
  if (closes)
    gtk_window_close(GTK_WINDOW(self));
}

static void save_to(GtkWindow *window, GFile *file, gconstpointer unused) {
  SxWindow *self = SX_WINDOW(window);
  if (!file) {
    self->closes_after_saving = FALSE;
    return;
  }
  Saving *saving = sx_shared_new(sizeof *saving, clear_saving);
  *saving =
      (Saving){self, g_object_ref(file), sx_shared_ref(sx_session_get_document(self->session)),
               sx_session_get_serial(self->session)};
  sx_session_end_gesture(self->session);
  self->is_saving = TRUE;
  sx_window_update_actions(self);
  sx_job_bar_start(self->jobs, _("Saving…"), write_document, on_saved, saving);
}

static void save_as(GSimpleAction *action, GVariant *unused, gpointer window) {
  SxWindow *self = window;
  g_autofree char *name = sx_window_dup_name(self);
  sx_choose_file_to_save(window, _("Save"), name, SX_DOCUMENT_EXTENSION, self->last_file, save_to,
                         NULL);
}

static void save(GSimpleAction *action, GVariant *unused, gpointer window) {
  GFile *file = sx_session_get_file(SX_WINDOW(window)->session);
  if (file)
    save_to(window, file, NULL);
  else
    save_as(NULL, NULL, window);
}

static void on_answered(GtkWindow *window, SxAnswer answer) {
  SxWindow *self = SX_WINDOW(window);
  if (answer == SX_ANSWER_DISCARD) {
    sx_draft_discard(self->draft);
    gtk_window_destroy(window);
  } else if (answer == SX_ANSWER_SAVE) {
    self->closes_after_saving = TRUE;
    save(NULL, NULL, self);
  }
}

static gboolean on_close_request(SxWindow *self) {
  if (self->is_saving) {
    self->closes_after_saving = TRUE;
    return GDK_EVENT_STOP;
  }
  if (!sx_session_is_modified(self->session))
    return GDK_EVENT_PROPAGATE;
  g_autofree char *name = sx_window_dup_name(self);
  sx_ask_to_save(GTK_WINDOW(self), name, on_answered);
  return GDK_EVENT_STOP;
}

void sx_window_add_save_commands(SxWindow *self) {
  static const GActionEntry entries[] = {{"save", save}, {"save-as", save_as}};
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  g_signal_connect(self, "close-request", G_CALLBACK(on_close_request), NULL);
}
