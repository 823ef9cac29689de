/* The files lately opened or saved, kept by the desktop's list of recent files. */
#pragma once

#include <gtk/gtk.h>

void sx_recent_add(GFile *file);

/* Keeps `menu` filled with items for "win.open-uri". */
void sx_recent_fill_menu(GMenu *menu);
