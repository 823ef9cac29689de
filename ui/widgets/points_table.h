/* The points as rows in which to type exact coordinates, with a line for adding more. */
#pragma once

#include "ui/widgets/editor.h"

#include <gtk/gtk.h>

#define SX_TYPE_POINTS_TABLE (sx_points_table_get_type())
G_DECLARE_FINAL_TYPE(SxPointsTable, sx_points_table, SX, POINTS_TABLE, GtkBox)

void sx_points_table_bind(SxPointsTable *self, SxEditor *editor);
