/* The figures of the result on the canvas, and of the selected point. */
#pragma once

#include "ui/widgets/player.h"

#define SX_TYPE_RESULTS_PANE (sx_results_pane_get_type())
G_DECLARE_FINAL_TYPE(SxResultsPane, sx_results_pane, SX, RESULTS_PANE, GtkBox)

/* The player is borrowed, from a canvas in the same window. */
void sx_results_pane_bind(SxResultsPane *self, SxPlayer *player);
