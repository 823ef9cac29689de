/* The steps of the timeline as a table: choosing a row goes to its step, and the other way round.
 */
#pragma once

#include "ui/widgets/player.h"

#define SX_TYPE_STEPS_TABLE (sx_steps_table_get_type())
G_DECLARE_FINAL_TYPE(SxStepsTable, sx_steps_table, SX, STEPS_TABLE, GtkBox)

void sx_steps_table_bind(SxStepsTable *self, SxPlayer *player, SxPool *pool);
