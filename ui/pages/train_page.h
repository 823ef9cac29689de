/* The canvas between its settings and its results. */
#pragma once

#include "ui/widgets/canvas.h"

#define SX_TYPE_TRAIN_PAGE (sx_train_page_get_type())
G_DECLARE_FINAL_TYPE(SxTrainPage, sx_train_page, SX, TRAIN_PAGE, GtkBox)

/* Call once. Adds the page's commands to `actions`, which it refers to as "win". */
void sx_train_page_bind(SxTrainPage *self, SxEditor *editor, SxPool *pool, GActionMap *actions);

/* Borrowed. */
SxCanvas *sx_train_page_get_canvas(SxTrainPage *self);
