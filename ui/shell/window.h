/* One document's window. */
#pragma once

#include "engine/session/draft.h"
#include "ui/shell/application.h"
#include "ui/widgets/canvas.h"

#define SX_TYPE_WINDOW (sx_window_get_type())
G_DECLARE_FINAL_TYPE(SxWindow, sx_window, SX, WINDOW, AdwApplicationWindow)

/* With an empty canvas, already presented. Owned by the application. */
SxWindow *sx_window_new(SxApplication *application);

/* Borrowed. */
SxCanvas *sx_window_get_canvas(SxWindow *self);

/* A document, or a data file. Data get a preview first if `ask`, or if there is a choice to make.
 */
void sx_window_open(SxWindow *self, GFile *file, gboolean ask);

/* Raises the window in which this document is open, if there is one. */
gboolean sx_window_present_file(SxApplication *application, GFile *file);

/* Loads an abandoned draft, which becomes this window's own. */
void sx_window_recover(SxWindow *self, SxDraft *draft);

void sx_window_flush_draft(SxWindow *self);

/* Plays a first example from its first step. */
void sx_window_welcome(SxWindow *self);

gboolean sx_window_is_busy(SxWindow *self);
