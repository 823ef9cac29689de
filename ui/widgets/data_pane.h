/* Which points are test points, and automatic settings on request. */
#pragma once

#include "engine/session/session.h"

#include <gtk/gtk.h>

#define SX_TYPE_DATA_PANE (sx_data_pane_get_type())
G_DECLARE_FINAL_TYPE(SxDataPane, sx_data_pane, SX, DATA_PANE, GtkBox)

void sx_data_pane_bind(SxDataPane *self, SxSession *session);
