/* What goes on inside the learner: its mathematics, its network, and charts of its steps. */
#pragma once

#include "ui/widgets/editor.h"
#include "ui/widgets/player.h"

#define SX_TYPE_INSIDE_PANE (sx_inside_pane_get_type())
G_DECLARE_FINAL_TYPE(SxInsidePane, sx_inside_pane, SX, INSIDE_PANE, GtkBox)

/* The player is borrowed, from a canvas in the same window. */
void sx_inside_pane_bind(SxInsidePane *self, SxPlayer *player, SxEditor *editor);
