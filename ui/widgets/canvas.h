/* Shows a run, and lets the pointer edit its points. */
#pragma once

#include "ui/widgets/editor.h"
#include "ui/widgets/placement.h"
#include "ui/widgets/player.h"

#define SX_TYPE_CANVAS (sx_canvas_get_type())
G_DECLARE_FINAL_TYPE(SxCanvas, sx_canvas, SX, CANVAS, GtkWidget)

/* Call once. `menu` is the context menu, which the action "canvas.menu" opens too. */
void sx_canvas_bind(SxCanvas *self, SxEditor *editor, guint run, SxPool *pool, GMenuModel *menu);

/* Borrowed. */
SxEditor *sx_canvas_get_editor(SxCanvas *self);
SxPlayer *sx_canvas_get_player(SxCanvas *self);

SxPixel sx_canvas_get_centre(SxCanvas *self);

/* A point of the class in hand at this pixel, on the grid if snapping is on. */
SxPlanePoint sx_canvas_point_at(SxCanvas *self, SxPixel pixel);

void sx_canvas_open_menu(SxCanvas *self, SxPixel pixel);
