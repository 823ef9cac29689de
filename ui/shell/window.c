#include "engine/base/error.h"
#include "engine/base/shared.h"
#include "engine/document/example.h"
#include "ui/shell/alert.h"
#include "ui/shell/reading.h"
#include "ui/shell/recent.h"
#include "ui/shell/window_private.h"
#include "ui/widgets/actions.h"

#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE(SxWindow, sx_window, ADW_TYPE_APPLICATION_WINDOW)

static const SxKey keys[] = {
    {"<Control>z", "win.undo"},
    {"<Control><Shift>z|<Control>y", "win.redo"},
    {"<Control>x", "win.cut"},
    {"<Control>c", "win.copy"},
    {"<Control>v", "win.paste"},
    {"<Control><Shift>c", "win.copy-picture"},
    {"<Control>o", "win.open"},
    {"<Control>s", "win.save"},
    {"<Control><Shift>s", "win.save-as"},
    {"<Control>e", "win.export-picture::png"},
    {"<Control>n", "app.new-window"},
    {"<Control>w", "window.close"},
    {"<Control>q", "app.quit"},
    {"F9", "win.settings-pane"},
    {"<Shift>F9", "win.results-pane"},
};

void sx_window_toast(SxWindow *self, const char *message) {
  AdwToast *toast = adw_toast_new("");
  adw_toast_set_custom_title(toast, g_object_new(GTK_TYPE_LABEL, "label", message, "wrap", TRUE,
                                                 "wrap-mode", PANGO_WRAP_WORD_CHAR, "name", "toast",
                                                 NULL));
  adw_toast_set_priority(toast, ADW_TOAST_PRIORITY_HIGH);
  if (self->toast)
    adw_toast_dismiss(self->toast);
  g_set_weak_pointer(&self->toast, toast);
  adw_toast_overlay_add_toast(self->toasts, toast);
}

static void show_notes(AdwToast *toast, SxWindow *self) {
  sx_alert(GTK_WINDOW(self), _("Notes on the Data"), g_object_get_data(G_OBJECT(toast), "notes"));
}

void sx_window_tell_notes(SxWindow *self, const char *const *notes) {
  if (!notes[0])
    return;
  sx_window_toast(self, notes[0]);
  adw_toast_set_timeout(self->toast, 0);
  if (!notes[1])
    return;
  g_object_set_data_full(G_OBJECT(self->toast), "notes", g_strjoinv("\n", (char **)notes), g_free);
  adw_toast_set_button_label(self->toast, _("_All Notes"));
  g_signal_connect(self->toast, "button-clicked", G_CALLBACK(show_notes), self);
}

void sx_window_report(SxWindow *self, const char *heading, const GError *error) {
  if (!g_error_matches(error, SX_ERROR, SX_ERROR_CANCELLED))
    sx_alert(GTK_WINDOW(self), heading, error->message);
}

char *sx_window_dup_name(SxWindow *self) {
  GFile *file = sx_session_get_file(self->session);
  const char *title = sx_session_get_scene(self->session)->title;
  if (!file)
    return g_strdup(*title ? title : _("Untitled"));
  return sx_file_stem(file);
}

void sx_window_update_actions(SxWindow *self) {
  GActionMap *actions = G_ACTION_MAP(self);
  gboolean has_selection = sx_editor_get_selection(self->editor).count > 0;
  gboolean has_points = sx_editor_get_data(self->editor)->n_rows > 0;
  sx_enable_action(actions, "undo", sx_session_can_undo(self->session));
  sx_enable_action(actions, "redo", sx_session_can_redo(self->session));
  sx_enable_action(actions, "cut", has_selection);
  sx_enable_action(actions, "copy", has_points);
  sx_enable_action(actions, "open-test", has_points);
  sx_enable_action(actions, "export-data", has_points);
  sx_enable_action(actions, "export-run", has_points);
  sx_enable_action(actions, "save", !self->is_saving);
  sx_enable_action(actions, "save-as", !self->is_saving);
}

static void on_changed(SxWindow *self) {
  g_autofree char *name = sx_window_dup_name(self);
  g_autofree char *marked =
      g_strconcat(sx_session_is_modified(self->session) ? "• " : "", name, NULL);
  if (!g_str_equal(marked, adw_window_title_get_title(self->title))) {
    g_autofree char *title = g_strconcat(marked, " — Separatrix", NULL);
    adw_window_title_set_title(self->title, marked);
    gtk_window_set_title(GTK_WINDOW(self), title);
  }
  sx_window_update_actions(self);
}

static void undo(GSimpleAction *action, GVariant *unused, gpointer window) {
  sx_session_undo(SX_WINDOW(window)->session);
}

static void redo(GSimpleAction *action, GVariant *unused, gpointer window) {
  sx_session_redo(SX_WINDOW(window)->session);
}

static void open_example(GSimpleAction *action, GVariant *id, gpointer window) {
  SxWindow *self = window;
  const SxExample *example = sx_example_find(g_variant_get_string(id, NULL));
  if (!example)
    return;
  SxRecipe recipe = sx_example_recipe(example);
  sx_autoshared const SxScene *scene = sx_example_scene(&recipe);
  sx_session_replace(self->session, scene, NULL);
  gtk_popover_popdown(self->examples);
  gtk_widget_grab_focus(GTK_WIDGET(sx_window_get_canvas(self)));
}

static void list_examples(SxWindow *self) {
  for (const SxExample *example = sx_examples; example->id; example++) {
    if (example->fixed && !example[-1].fixed)
      gtk_box_append(self->example_list, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "label", _(example->title), "xalign", 0.0, NULL);
    gtk_box_append(self->example_list,
                   g_object_new(GTK_TYPE_BUTTON, "child", label, "name", example->id, "has-frame",
                                FALSE, "action-target", g_variant_new_string(example->id),
                                "action-name", "win.example", NULL));
  }
}

static void on_draft_failed(SxWindow *self, const char *reason) {
  g_autofree char *message =
      g_strdup_printf(_("Your changes are not being backed up, so save them yourself. %s"), reason);
  sx_window_toast(self, message);
}

void sx_window_adopt_draft(SxWindow *self, SxDraft *draft) {
  if (self->draft)
    sx_draft_discard(self->draft);
  g_set_object(&self->draft, draft);
  g_signal_connect_object(draft, "failed", G_CALLBACK(on_draft_failed), self, G_CONNECT_SWAPPED);
  sx_draft_follow(draft, self->session);
}

/* GTK 4.8 keeps a window's actions, and they keep the panes and the editor. */
static void sx_window_dispose(GObject *object) {
  g_auto(GStrv) names = g_action_group_list_actions(G_ACTION_GROUP(object));
  for (char **name = names; name && *name; name++)
    if (G_IS_PROPERTY_ACTION(g_action_map_lookup_action(G_ACTION_MAP(object), *name)))
      g_action_map_remove_action(G_ACTION_MAP(object), *name);
  G_OBJECT_CLASS(sx_window_parent_class)->dispose(object);
}

static void sx_window_finalize(GObject *object) {
  SxWindow *self = SX_WINDOW(object);
  g_clear_weak_pointer(&self->toast);
  g_clear_object(&self->draft);
  g_clear_object(&self->editor);
  g_clear_object(&self->session);
  g_clear_object(&self->last_file);
  G_OBJECT_CLASS(sx_window_parent_class)->finalize(object);
}

static void sx_window_class_init(SxWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = sx_window_dispose;
  G_OBJECT_CLASS(class)->finalize = sx_window_finalize;
  g_type_ensure(SX_TYPE_TRAIN_PAGE);
  g_type_ensure(SX_TYPE_RECIPE_BOX);
  g_type_ensure(SX_TYPE_JOB_BAR);
  gtk_widget_class_set_template_from_resource(widget_class, SX_RESOURCES "/shell/window.ui");
  gtk_widget_class_bind_template_child(widget_class, SxWindow, title);
  gtk_widget_class_bind_template_child(widget_class, SxWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, SxWindow, examples);
  gtk_widget_class_bind_template_child(widget_class, SxWindow, example_list);
  gtk_widget_class_bind_template_child(widget_class, SxWindow, recipe);
  gtk_widget_class_bind_template_child(widget_class, SxWindow, recent_menu);
  gtk_widget_class_bind_template_child(widget_class, SxWindow, data_exports_menu);
  gtk_widget_class_bind_template_child(widget_class, SxWindow, page);
  gtk_widget_class_bind_template_child(widget_class, SxWindow, jobs);
}

static void sx_window_init(SxWindow *self) {
  static const GActionEntry entries[] = {
      {"undo", undo}, {"redo", redo}, {"example", open_example, "s"}};
  gtk_widget_init_template(GTK_WIDGET(self));
  self->session = sx_session_new();
  self->editor = sx_editor_new(self->session);
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  sx_add_keys(GTK_WIDGET(self), keys, G_N_ELEMENTS(keys));
  sx_window_add_open_commands(self);
  sx_window_add_save_commands(self);
  sx_window_add_export_commands(self);
  sx_window_add_clipboard_commands(self);
  sx_recent_fill_menu(self->recent_menu);
  sx_recipe_box_bind(self->recipe, self->session);
  list_examples(self);
  g_signal_connect_object(self->editor, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->editor, "refused", G_CALLBACK(sx_window_toast), self,
                          G_CONNECT_SWAPPED);
  on_changed(self);
}

SxWindow *sx_window_new(SxApplication *application) {
  SxWindow *self = g_object_new(SX_TYPE_WINDOW, "application", application, NULL);
  self->application = application;
  sx_train_page_bind(self->page, self->editor, sx_application_get_pool(application),
                     G_ACTION_MAP(self));
  g_autofree char *folder = sx_application_dup_drafts_folder();
  g_autoptr(SxDraft) draft = sx_draft_new(folder);
  sx_window_adopt_draft(self, draft);

  SxPreferences *preferences = sx_application_get_preferences(application);
  SxCanvas *canvas = sx_window_get_canvas(self);
  sx_preferences_keep(preferences, self, "default-width");
  sx_preferences_keep(preferences, self, "default-height");
  sx_preferences_keep(preferences, self, "maximized");
  sx_preferences_keep(preferences, sx_canvas_get_player(canvas), "speed");
  /* So that a dialog over one window leaves the others alive. */
  g_autoptr(GtkWindowGroup) group = gtk_window_group_new();
  gtk_window_group_add_window(group, GTK_WINDOW(self));
  gtk_window_set_focus(GTK_WINDOW(self), GTK_WIDGET(canvas));
  gtk_window_present(GTK_WINDOW(self));
  return self;
}

SxCanvas *sx_window_get_canvas(SxWindow *self) {
  return sx_train_page_get_canvas(self->page);
}

void sx_window_flush_draft(SxWindow *self) {
  sx_draft_flush(self->draft);
}

void sx_window_welcome(SxWindow *self) {
  SxRecipe recipe = sx_example_recipe(sx_example_find("separable"));
  sx_autoshared const SxScene *scene = sx_example_scene(&recipe);
  sx_autoshared const SxDocument *document = sx_document_new(&scene, 1, 0);
  sx_session_load(self->session, document, NULL, FALSE);
  if (adw_get_enable_animations(GTK_WIDGET(self)))
    sx_player_toggle(sx_canvas_get_player(sx_window_get_canvas(self)));
}

gboolean sx_window_is_busy(SxWindow *self) {
  return sx_job_bar_is_busy(self->jobs);
}
