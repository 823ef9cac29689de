#include "ui/widgets/actions.h"

void sx_enable_action(GActionMap *actions, const char *name, gboolean enabled) {
  g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(actions, name)), enabled);
}

void sx_add_property_action(GActionMap *actions, const char *name, gpointer object,
                            const char *property) {
  g_autoptr(GPropertyAction) action = g_property_action_new(name, object, property);
  g_action_map_add_action(actions, G_ACTION(action));
}

void sx_add_keys(GtkWidget *widget, const SxKey *keys, gsize count) {
  GtkEventController *controller = gtk_shortcut_controller_new();
  for (const SxKey *key = keys; key < keys + count; key++) {
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;
    g_action_parse_detailed_name(key->action, &name, &target, NULL);
    GtkShortcut *shortcut = gtk_shortcut_new(gtk_shortcut_trigger_parse_string(key->trigger),
                                             gtk_named_action_new(name));
    gtk_shortcut_set_arguments(shortcut, target);
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(controller), shortcut);
  }
  gtk_widget_add_controller(widget, controller);
}

void sx_menu_append_text(GMenu *menu, const char *text, const char *action) {
  g_autoptr(GString) label = g_string_new(text);
  g_string_replace(label, "_", "__", 0);
  g_menu_append(menu, label->str, action);
}

/* With gdk_clipboard_set_text(), GTK 4.8 on X11 freezes when another program pastes a long text. */
void sx_copy_text(GtkWidget *widget, const char *text) {
  g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
  g_autoptr(GdkContentProvider) content =
      gdk_content_provider_new_for_bytes("text/plain;charset=utf-8", bytes);
  gdk_clipboard_set_content(gtk_widget_get_clipboard(widget), content);
}
