/* The desktop program: its windows, and the engine threads that they share. */
#pragma once

#include "engine/base/pool.h"
#include "ui/shell/preferences.h"

#include <adwaita.h>

#define SX_TYPE_APPLICATION (sx_application_get_type())
G_DECLARE_FINAL_TYPE(SxApplication, sx_application, SX, APPLICATION, AdwApplication)

SxApplication *sx_application_new(void);

/* Borrowed, from start-up to shutdown. */
SxPool *sx_application_get_pool(SxApplication *self);
SxPreferences *sx_application_get_preferences(SxApplication *self);

char *sx_application_dup_drafts_folder(void);

/* For when the system ends the program: unsaved work goes to the drafts, and nothing is asked. */
void sx_application_stop(SxApplication *self);
