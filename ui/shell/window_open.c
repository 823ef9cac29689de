/* Opening documents, data files, test files and abandoned drafts. */
#include "engine/base/error.h"
#include "engine/base/shared.h"
#include "engine/formats/document_file.h"
#include "ui/shell/alert.h"
#include "ui/shell/file_chooser.h"
#include "ui/shell/import_dialog.h"
#include "ui/shell/reading.h"
#include "ui/shell/recent.h"
#include "ui/shell/window_private.h"

#include <glib/gi18n-lib.h>

typedef struct {
  SxWindow *window;
  GFile *file;
  SxDraft *draft; /* when recovering */
  const SxDocument *document;
} Loading;

static void clear_loading(gpointer block) {
  Loading *loading = block;
  g_object_unref(loading->file);
  g_clear_object(&loading->draft);
  sx_shared_unref(loading->document);
}

static gboolean load(gpointer data, SxTask *task, GError **error) {
  Loading *loading = data;
  loading->document = sx_document_load(loading->file, task, error);
  for (guint i = 0; loading->document && i < loading->document->n_scenes; i++) {
    if (loading->document->scenes[i]->data->n_features != 2) {
      g_set_error(error, SX_ERROR, SX_ERROR_UNSUPPORTED,
                  _("Scene %u does not have the two features that the canvas shows."), i + 1);
      return FALSE;
    }
  }
  return loading->document != NULL;
}

static void report_unopened(SxWindow *self, GFile *file, const GError *error) {
  g_autofree char *name = sx_file_title(file);
  g_autofree char *heading = g_strdup_printf(_("Cannot Open “%s”"), name);
  sx_window_report(self, heading, error);
}

static void remember(SxWindow *self, GFile *file) {
  g_set_object(&self->last_file, file);
  sx_recent_add(file);
}

/* Loading ends the undo history, so only a window with nothing of the user's gives way. */
static SxWindow *window_for_document(SxWindow *self) {
  if (sx_session_is_modified(self->session) || sx_session_get_file(self->session))
    return sx_window_new(self->application);
  return self;
}

static void on_loaded(gpointer data, const GError *error) {
  const Loading *loading = data;
  if (error) {
    report_unopened(loading->window, loading->file, error);
    return;
  }
  SxWindow *self = window_for_document(loading->window);
  sx_session_load(self->session, loading->document, loading->file, FALSE);
  remember(self, loading->file);
}

static void on_recovered(gpointer data, const GError *error) {
  const Loading *loading = data;
  if (g_error_matches(error, SX_ERROR, SX_ERROR_CANCELLED))
    return;
  if (error) {
    g_autofree char *path = sx_draft_set_aside(loading->draft);
    g_autofree char *body =
        g_strdup_printf(_("%s\n\nWhat there is of it is kept as %s."), error->message, path);
    sx_alert(GTK_WINDOW(loading->window), _("Cannot Recover Unsaved Work"), body);
    return;
  }
  SxWindow *self = window_for_document(loading->window);
  sx_session_load(self->session, loading->document, sx_draft_get_origin(loading->draft), TRUE);
  sx_window_adopt_draft(self, loading->draft);
  sx_window_toast(self, _("Your unsaved work has been recovered."));
}

static void start_loading(SxWindow *self, GFile *file, SxDraft *draft) {
  Loading *loading = sx_shared_new(sizeof *loading, clear_loading);
  *loading = (Loading){self, g_object_ref(file), draft ? g_object_ref(draft) : NULL};
  sx_job_bar_start(self->jobs, _("Opening…"), load, draft ? on_recovered : on_loaded, loading);
}

void sx_window_recover(SxWindow *self, SxDraft *draft) {
  start_loading(self, sx_draft_get_file(draft), draft);
}

static void use_data(SxWindow *self, GFile *file, const SxDataset *data, SxScaleMethod scale) {
  SxParams params = {0};
  sx_params_set(&params, &sx_scale_param, scale);
  sx_autoshared SxScene *scene = sx_scene_new(data, &params, FALSE);
  g_autofree char *stem = sx_file_stem(file);
  sx_shared_take(&scene->title, sx_shared_string(stem));
  sx_session_replace(self->session, scene, NULL);
  remember(self, file);
}

static void use_test_data(SxWindow *self, GFile *file, const SxDataset *data) {
  gsize n_before = sx_editor_get_data(self->editor)->n_rows;
  sx_session_edit_data(self->session, data, NULL);
  if (data->n_rows > n_before)
    sx_session_set_bounds(self->session, sx_bounds_around(data));
}

static void preview(SxWindow *self, GFile *file, const SxDataset *training) {
  SxImportDialog *dialog = sx_import_dialog_new(GTK_WINDOW(self), file, training);
  g_signal_connect_object(dialog, "accepted",
                          training ? G_CALLBACK(use_test_data) : G_CALLBACK(use_data), self,
                          G_CONNECT_SWAPPED);
  gtk_window_present(GTK_WINDOW(dialog));
}

static void on_read(gpointer data, const GError *error) {
  const SxReading *reading = data;
  SxWindow *self = reading->owner;
  if (error && !g_error_matches(error, SX_ERROR, SX_ERROR_ENCODING)) {
    report_unopened(self, reading->file, error);
    return;
  }
  g_autofree char *problem = error ? NULL : sx_reading_problem(reading);
  if (error || problem || reading->had_more_features) {
    preview(self, reading->file, NULL);
    return;
  }
  use_data(self, reading->file, reading->import->data, SX_SCALE_AUTO);
  sx_window_tell_notes(self, reading->import->notes);
}

gboolean sx_window_present_file(SxApplication *application, GFile *file) {
  const GList *windows = gtk_application_get_windows(GTK_APPLICATION(application));
  for (const GList *item = windows; item; item = item->next) {
    GFile *open =
        SX_IS_WINDOW(item->data) ? sx_session_get_file(SX_WINDOW(item->data)->session) : NULL;
    if (open && g_file_equal(open, file)) {
      gtk_window_present(item->data);
      return TRUE;
    }
  }
  return FALSE;
}

void sx_window_open(SxWindow *self, GFile *file, gboolean ask) {
  if (sx_window_present_file(self->application, file))
    return;
  if (sx_file_is_document(file))
    start_loading(self, file, NULL);
  else if (ask && g_file_query_exists(file, NULL))
    preview(self, file, NULL);
  else
    sx_job_bar_start(self->jobs, _("Reading…"), sx_reading_run, on_read,
                     sx_reading_new(file, NULL, self));
}

static void on_file_chosen(GtkWindow *window, GFile *file, gconstpointer unused) {
  if (file)
    sx_window_open(SX_WINDOW(window), file, TRUE);
}

static void on_test_file_chosen(GtkWindow *window, GFile *file, gconstpointer unused) {
  if (file)
    preview(SX_WINDOW(window), file, sx_editor_get_data(SX_WINDOW(window)->editor));
}

static void open_file(GSimpleAction *action, GVariant *unused, gpointer window) {
  sx_choose_file_to_open(window, _("Open a Document or Data"), on_file_chosen, NULL);
}

static void open_test_file(GSimpleAction *action, GVariant *unused, gpointer window) {
  sx_choose_file_to_open(window, _("Add Test Points"), on_test_file_chosen, NULL);
}

static void open_uri(GSimpleAction *action, GVariant *uri, gpointer window) {
  g_autoptr(GFile) file = g_file_new_for_uri(g_variant_get_string(uri, NULL));
  sx_window_open(window, file, TRUE);
}

static gboolean on_drop(SxWindow *self, const GValue *value) {
  const GSList *files = g_value_get_boxed(value);
  for (const GSList *item = files; item; item = item->next)
    sx_window_open(item == files ? self : sx_window_new(self->application), item->data, TRUE);
  return files != NULL;
}

void sx_window_add_open_commands(SxWindow *self) {
  static const GActionEntry entries[] = {
      {"open", open_file}, {"open-test", open_test_file}, {"open-uri", open_uri, "s"}};
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), self);
  gtk_widget_add_controller(GTK_WIDGET(self->toasts), GTK_EVENT_CONTROLLER(target));
}
