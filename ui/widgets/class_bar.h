/* Chooses the class in hand, and adds and renames classes. */
#pragma once

#include "ui/widgets/editor.h"

#include <gtk/gtk.h>

#define SX_TYPE_CLASS_BAR (sx_class_bar_get_type())
G_DECLARE_FINAL_TYPE(SxClassBar, sx_class_bar, SX, CLASS_BAR, GtkBox)

void sx_class_bar_bind(SxClassBar *self, SxEditor *editor);
