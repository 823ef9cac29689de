/* The actions that work on a canvas, in groups. */
#pragma once

#include "ui/widgets/actions.h"
#include "ui/widgets/canvas.h"

/* Tools, classes, the selection and what can be done to it. */
void sx_add_edit_commands(GActionMap *actions, SxCanvas *canvas);

/* Zooming, panning, the optional marks, and playback. */
void sx_add_view_commands(GActionMap *actions, SxCanvas *canvas);
