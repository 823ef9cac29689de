/* Points to and from the clipboard, as cells that a spreadsheet takes and gives. */
#include "engine/base/shared.h"
#include "engine/formats/export.h"
#include "ui/shell/reading.h"
#include "ui/shell/window_private.h"
#include "ui/widgets/actions.h"

#include <glib/gi18n-lib.h>

/* The selection, or without one every point. */
static void copy(GSimpleAction *action, GVariant *unused, gpointer window) {
  SxEditor *editor = SX_WINDOW(window)->editor;
  const SxDataset *data = sx_editor_get_data(editor);
  SxRows rows = sx_editor_get_selection(editor);
  g_autofree char *cells = rows.count > 0 ? sx_export_cells(data, rows.indices, rows.count)
                                          : sx_export_cells(data, NULL, data->n_rows);
  sx_copy_text(window, cells);
}

static void cut(GSimpleAction *action, GVariant *unused, gpointer window) {
  copy(NULL, NULL, window);
  g_action_group_activate_action(window, "delete", NULL);
}

/* On an empty canvas the cells are a data set of their own, with its names, scaling and γ. */
static void start_with(SxWindow *self, const SxDataset *data) {
  const SxScene *old = sx_session_get_scene(self->session);
  sx_autoshared SxScene *scene = sx_scene_copy(old);
  sx_shared_set(&scene->data, data);
  scene->drawn = FALSE;
  sx_shared_take(&scene->runs[0], sx_settings_renew(old->runs[0], old->data, data, FALSE));
  sx_session_edit(self->session, scene, NULL);
  sx_session_set_bounds(self->session, sx_bounds_around(data));
}

static void add_rows(SxWindow *self, const SxDataset *more) {
  g_autoptr(GError) error = NULL;
  gsize first = sx_editor_get_data(self->editor)->n_rows;
  const SxDataset *data = sx_dataset_append(sx_editor_get_data(self->editor), more, &error);
  if (!sx_editor_apply(self->editor, data, error, NULL))
    return;
  sx_editor_select_range(self->editor, first, more->n_rows);
  sx_editor_reveal(self->editor, sx_editor_get_selection(self->editor));
}

static void on_cells_read(gpointer data, const GError *error) {
  const SxReading *reading = data;
  SxWindow *self = reading->owner;
  g_autofree char *problem = error ? g_strdup(error->message) : sx_reading_problem(reading);
  if (problem) {
    g_autofree char *message = g_strdup_printf(_("Cannot paste: %s"), problem);
    sx_window_toast(self, message);
    return;
  }
  const SxDataset *cells = reading->import->data;
  if (sx_editor_get_data(self->editor)->n_rows == 0 && cells->n_classes > 1)
    start_with(self, cells);
  else
    add_rows(self, cells);
  sx_window_tell_notes(self, reading->import->notes);
}

static void on_text_arrived(GObject *clipboard, GAsyncResult *result, gpointer window) {
  g_autoptr(SxWindow) self = window;
  g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
  if (!gtk_widget_get_realized(window))
    return;
  if (!text) {
    sx_window_toast(self, _("Cannot paste: the clipboard holds no text."));
    return;
  }
  sx_autoshared const SxDataset *named = sx_editor_dup_named_data(self->editor);
  SxReading *reading = sx_reading_new(NULL, NULL, self);
  reading->text = g_steal_pointer(&text);
  reading->fallback_class = g_strdup(named->class_names[sx_editor_get_label(self->editor)]);
  sx_job_bar_start(self->jobs, _("Pasting…"), sx_reading_run, on_cells_read, reading);
}

static void paste(GSimpleAction *action, GVariant *unused, gpointer window) {
  gdk_clipboard_read_text_async(gtk_widget_get_clipboard(window), NULL, on_text_arrived,
                                g_object_ref(window));
}

void sx_window_add_clipboard_commands(SxWindow *self) {
  static const GActionEntry entries[] = {{"cut", cut}, {"copy", copy}, {"paste", paste}};
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
}
