#include "ui/shell/application.h"

#include "ui/shell/window.h"
#include "ui/widgets/actions.h"

#include <glib/gi18n-lib.h>

struct _SxApplication {
  AdwApplication parent;
  SxPool *pool;
  SxPreferences *preferences;
  gboolean has_opened_a_window;
};

G_DEFINE_FINAL_TYPE(SxApplication, sx_application, ADW_TYPE_APPLICATION)

static char *state_path(const char *name) {
  return g_build_filename(g_get_user_state_dir(), "separatrix", name, NULL);
}

char *sx_application_dup_drafts_folder(void) {
  return state_path("drafts");
}

static void for_each_window(SxApplication *self, void (*visit)(GtkWindow *window)) {
  g_autoptr(GList) windows = g_list_copy(gtk_application_get_windows(GTK_APPLICATION(self)));
  for (const GList *item = windows; item; item = item->next)
    if (SX_IS_WINDOW(item->data))
      visit(item->data);
}

static void new_window(GSimpleAction *action, GVariant *unused, gpointer application) {
  sx_window_new(application);
}

static void quit(GSimpleAction *action, GVariant *unused, gpointer application) {
  for_each_window(application, gtk_window_close);
}

static void show_about(GSimpleAction *action, GVariant *unused, gpointer application) {
  adw_show_about_window(gtk_application_get_active_window(application), "application-name",
                        "Separatrix", "application-icon", SX_APP_ID, "version", SX_VERSION,
                        "comments", _("See how perceptrons and support vector machines learn"),
                        "license-type", GTK_LICENSE_MIT_X11, NULL);
}

static void sx_application_startup(GApplication *application) {
  static const GActionEntry entries[] = {
      {"new-window", new_window}, {"quit", quit}, {"about", show_about}};
  SxApplication *self = SX_APPLICATION(application);
  G_APPLICATION_CLASS(sx_application_parent_class)->startup(application);
  gtk_window_set_default_icon_name(SX_APP_ID);
  /* With one thread, a background slice would hold up the picture. */
  self->pool = sx_pool_new(MAX(g_get_num_processors(), 2));
  g_autofree char *path = state_path("preferences.ini");
  self->preferences = sx_preferences_load(path);
  g_action_map_add_action_entries(G_ACTION_MAP(self), entries, G_N_ELEMENTS(entries), self);
  AdwStyleManager *styles = adw_style_manager_get_default();
  sx_preferences_keep(self->preferences, styles, "color-scheme");
  sx_add_property_action(G_ACTION_MAP(self), "style", styles, "color-scheme");
}

static void sx_application_shutdown(GApplication *application) {
  SxApplication *self = SX_APPLICATION(application);
  g_clear_pointer(&self->preferences, sx_preferences_close);
  G_APPLICATION_CLASS(sx_application_parent_class)->shutdown(application);
  g_clear_pointer(&self->pool, sx_pool_free);
}

static guint recover_drafts(SxApplication *self) {
  g_autofree char *folder = sx_application_dup_drafts_folder();
  g_autoptr(GPtrArray) drafts = sx_draft_claim_abandoned(folder);
  for (guint i = 0; i < drafts->len; i++)
    sx_window_recover(sx_window_new(self), drafts->pdata[i]);
  return drafts->len;
}

static void sx_application_activate(GApplication *application) {
  SxApplication *self = SX_APPLICATION(application);
  if (recover_drafts(self) == 0) {
    SxWindow *window = sx_window_new(self);
    if (sx_preferences_are_new(self->preferences) && !self->has_opened_a_window)
      sx_window_welcome(window);
  }
  self->has_opened_a_window = TRUE;
}

static void sx_application_open(GApplication *application, GFile **files, int n_files,
                                const char *hint) {
  SxApplication *self = SX_APPLICATION(application);
  recover_drafts(self);
  for (int i = 0; i < n_files; i++)
    if (!sx_window_present_file(self, files[i]))
      sx_window_open(sx_window_new(self), files[i], FALSE);
  self->has_opened_a_window = TRUE;
}

static void sx_application_class_init(SxApplicationClass *class) {
  GApplicationClass *application_class = G_APPLICATION_CLASS(class);
  application_class->startup = sx_application_startup;
  application_class->shutdown = sx_application_shutdown;
  application_class->activate = sx_application_activate;
  application_class->open = sx_application_open;
}

static void sx_application_init(SxApplication *self) {
}

SxApplication *sx_application_new(void) {
  return g_object_new(SX_TYPE_APPLICATION, "application-id", SX_APP_ID, "flags",
                      G_APPLICATION_HANDLES_OPEN, NULL);
}

SxPool *sx_application_get_pool(SxApplication *self) {
  return self->pool;
}

SxPreferences *sx_application_get_preferences(SxApplication *self) {
  return self->preferences;
}

static void leave_window(GtkWindow *window) {
  sx_window_flush_draft(SX_WINDOW(window));
  gtk_window_destroy(window);
}

void sx_application_stop(SxApplication *self) {
  for_each_window(self, leave_window);
}
