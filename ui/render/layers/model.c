/* What has been learned: the field, the boundary and the margins. */
#include "ui/render/layers/layers.h"

/* Of the theme's tint, where one class is predicted everywhere. */
#define FLAT_STRENGTH 0.25

void sx_layer_field(SxDrawing *canvas) {
  const SxTheme *theme = canvas->theme;
  const SxResult *result = canvas->result;
  gboolean shown = sx_drawing_shows(canvas, SX_SHOW_FIELD) && result->model;
  if (shown && (canvas->frame->field || canvas->frame->regions)) {
    sx_drawing_shade(canvas);
    return;
  }
  SxColour colour = shown ? sx_theme_class(theme, result->predicted[0]) : theme->paper;
  sx_colour_use(canvas->cr, sx_colour_mix(theme->paper, colour, FLAT_STRENGTH * theme->tint));
  cairo_paint(canvas->cr);
}

SxPen sx_boundary_pen(const SxDrawing *canvas) {
  double width = canvas->frame->regions ? 1.7 : 2.6;
  return (SxPen){canvas->theme->ink, width * canvas->unit * canvas->theme->weight};
}

SxPen sx_margin_pen(const SxDrawing *canvas) {
  double unit = canvas->unit * canvas->theme->weight;
  return (SxPen){sx_colour_fade(canvas->theme->ink, 0.8), 1.4 * unit, 6 * unit, 6 * unit};
}

/* Over a crowd of marks, a line gets an edge of paper. Returns whether there was a line. */
static gboolean draw_line(const SxDrawing *canvas, const SxCurves *curves, SxPen pen) {
  if (canvas->marks.is_crowded) {
    SxPen edge = {sx_colour_fade(canvas->theme->paper, 0.7), pen.width + 2 * canvas->unit};
    pen.colour = canvas->theme->ink;
    sx_drawing_stroke(canvas, curves, &edge);
  }
  sx_drawing_stroke(canvas, curves, &pen);
  return sx_curves_count(curves) > 0;
}

void sx_layer_contours(SxDrawing *canvas) {
  const SxField *field = canvas->frame->field;
  const SxRegions *regions = canvas->frame->regions;
  if (field && field->margin > 0 && sx_drawing_shows(canvas, SX_SHOW_MARGINS))
    for (guint side = 0; side < 2; side++)
      canvas->drawn.margins |= draw_line(canvas, field->margins[side], sx_margin_pen(canvas));
  if (field || regions)
    canvas->drawn.boundary =
        draw_line(canvas, field ? field->boundary : regions->borders, sx_boundary_pen(canvas));
}
