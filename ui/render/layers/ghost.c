/* The boundary that would have been learned without the selected point. */
#include "ui/render/layers/layers.h"

#include <glib/gi18n-lib.h>

static const SxOverlayRole role = {{N_("without this point"), N_("without it")}, SX_LOOK_STRONG};
static const SxOverlay legend_entry = {&role, SX_SHAPE_LINE, SX_NO_CLASS};

/* A ghost is computed apart from the frame, and may be behind it. Dragging its own point, though,
 * changes nothing for it. */
static gboolean belongs_with(const SxGhost *ghost, const SxDrawing *canvas) {
  const SxResult *result = canvas->result;
  return result->snapshot && result->snapshot->status != SX_STATUS_RUNNING &&
         ghost->frame->result->settings == result->settings &&
         sx_viewport_equal(&ghost->frame->viewport, canvas->view) &&
         (ghost->source == result->data || canvas->style->lifted == ghost->id);
}

void sx_layer_ghost(SxDrawing *canvas) {
  const SxGhost *ghost = &canvas->style->ghost;
  if (!ghost->frame || !belongs_with(ghost, canvas))
    return;
  if (ghost->frame->field)
    sx_draw_curves_as(canvas, ghost->frame->field->boundary, &legend_entry);
  else if (ghost->frame->regions)
    sx_draw_curves_as(canvas, ghost->frame->regions->borders, &legend_entry);
}
