/* What the program remembers between starts, in a key file: no schema has to be installed. */
#pragma once

#include <glib-object.h>

typedef struct SxPreferences SxPreferences;

SxPreferences *sx_preferences_load(const char *path);

/* Writes the file, and frees them. */
void sx_preferences_close(SxPreferences *preferences);

/* Whether there was no file yet. */
gboolean sx_preferences_are_new(const SxPreferences *preferences);

/* Restores a boolean, integer or enumerated property, and follows it from then on. */
void sx_preferences_keep(SxPreferences *preferences, gpointer object, const char *property);
