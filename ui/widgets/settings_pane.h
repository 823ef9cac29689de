/* The controls of the learner, the data and the canvas's marks. Shows only what is in force. */
#pragma once

#include "engine/session/session.h"

#include <gtk/gtk.h>

#define SX_TYPE_SETTINGS_PANE (sx_settings_pane_get_type())
G_DECLARE_FINAL_TYPE(SxSettingsPane, sx_settings_pane, SX, SETTINGS_PANE, GtkBox)

void sx_settings_pane_bind(SxSettingsPane *self, SxSession *session);
