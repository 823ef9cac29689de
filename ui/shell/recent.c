#include "ui/shell/recent.h"

#include "ui/widgets/actions.h"

#include <glib/gi18n-lib.h>

#define PROGRAM "separatrix"
#define MOST_ITEMS 10

void sx_recent_add(GFile *file) {
  g_autofree char *uri = g_file_get_uri(file);
  g_autofree char *type = g_content_type_guess(uri, NULL, 0, NULL);
  gtk_recent_manager_add_full(gtk_recent_manager_get_default(), uri,
                              &(GtkRecentData){.mime_type = type,
                                               .app_name = (char *)PROGRAM,
                                               .app_exec = (char *)PROGRAM " %u"});
}

static int newest_first(gconstpointer one, gconstpointer other) {
  return g_date_time_compare(gtk_recent_info_get_modified((GtkRecentInfo *)other),
                             gtk_recent_info_get_modified((GtkRecentInfo *)one));
}

static void refill(GMenu *menu) {
  g_autolist(GtkRecentInfo) items =
      g_list_sort(gtk_recent_manager_get_items(gtk_recent_manager_get_default()), newest_first);
  guint count = 0;
  g_menu_remove_all(menu);
  for (const GList *item = items; item && count < MOST_ITEMS; item = item->next) {
    if (!gtk_recent_info_has_application(item->data, PROGRAM))
      continue;
    g_autofree char *action =
        g_strconcat("win.open-uri::", gtk_recent_info_get_uri(item->data), NULL);
    sx_menu_append_text(menu, gtk_recent_info_get_display_name(item->data), action);
    count++;
  }
  /* An action that does not exist makes the item insensitive. */
  if (count == 0)
    g_menu_append(menu, _("No Recent Files"), "win.nothing");
}

void sx_recent_fill_menu(GMenu *menu) {
  g_signal_connect_object(gtk_recent_manager_get_default(), "changed", G_CALLBACK(refill), menu,
                          G_CONNECT_SWAPPED);
  refill(menu);
}
