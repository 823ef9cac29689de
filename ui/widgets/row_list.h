/* A list model of so many empty items: a list view of it needs only each item's position. */
#pragma once

#include <gio/gio.h>

#define SX_TYPE_ROW_LIST (sx_row_list_get_type())
G_DECLARE_FINAL_TYPE(SxRowList, sx_row_list, SX, ROW_LIST, GObject)

SxRowList *sx_row_list_new(void);
void sx_row_list_resize(SxRowList *self, guint length);
