/* Small conveniences for actions, their keys and their menus. */
#pragma once

#include <gtk/gtk.h>

void sx_enable_action(GActionMap *actions, const char *name, gboolean enabled);
void sx_add_property_action(GActionMap *actions, const char *name, gpointer object,
                            const char *property);

typedef struct {
  const char *trigger; /* as for gtk_shortcut_trigger_parse_string() */
  const char *action;  /* a detailed action name */
} SxKey;

/* For keys that the focus within `widget` has no use for, so an entry keeps its own. */
void sx_add_keys(GtkWidget *widget, const SxKey *keys, gsize count);

/* An item whose label is the user's text, in which an underscore is no mnemonic. */
void sx_menu_append_text(GMenu *menu, const char *text, const char *action);

void sx_copy_text(GtkWidget *widget, const char *text);
