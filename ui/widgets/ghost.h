/* A second run beside the canvas's: the same scene without the selected point. */
#pragma once

#include "ui/widgets/editor.h"
#include "ui/widgets/player.h"

typedef struct SxGhostRun SxGhostRun;

/* Works while the editor's "ghost" is on and one training point is selected. Calls `changed` with
 * `clock`, the widget that owns it, whenever sx_ghost_run_get() has another answer. */
SxGhostRun *sx_ghost_run_new(SxEditor *editor, SxPlayer *player, SxPool *pool, GtkWidget *clock,
                             void (*changed)(gpointer clock));
void sx_ghost_run_free(SxGhostRun *run);

/* Catches up with the editor and the player. */
void sx_ghost_run_update(SxGhostRun *run);

/* Borrowed; its frame is NULL while there is nothing to show. */
SxGhost sx_ghost_run_get(const SxGhostRun *run);
