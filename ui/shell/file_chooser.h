#pragma once

#include <gtk/gtk.h>

/* `file` is NULL when the user cancels. */
typedef void (*SxFileChosen)(GtkWindow *parent, GFile *file, gconstpointer data);

void sx_choose_file_to_open(GtkWindow *parent, const char *title, SxFileChosen chosen,
                            gconstpointer data);

/* Proposes STEM.EXTENSION, beside `neighbour` if that is not NULL. */
void sx_choose_file_to_save(GtkWindow *parent, const char *title, const char *stem,
                            const char *extension, GFile *neighbour, SxFileChosen chosen,
                            gconstpointer data);
