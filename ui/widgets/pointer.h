/* What pressing, dragging and scrolling on a canvas do with each tool. Private to the canvas. */
#pragma once

#include "ui/widgets/canvas.h"

typedef struct SxPointer SxPointer;

/* What the canvas draws over the picture, which may lag a frame behind the hand. */
typedef struct {
  guint32 lifted; /* the id of the one point being dragged, or 0 */
  gboolean has_box;
  SxPixel corner; /* where the box began */
  SxPixel at;
  double brush_radius; /* 0 for none */
} SxPointerMarks;

/* Adds its controllers to the canvas. `on_lift` is called whenever `lifted` changes.
 * Release it with g_free() once the canvas is gone. */
SxPointer *sx_pointer_new(SxCanvas *canvas, SxEditor *editor, void (*on_lift)(SxCanvas *canvas));

SxPointerMarks sx_pointer_get_marks(const SxPointer *pointer);
