/* The canvas's layers. Each draws nothing where its mark is switched off or does not apply. */
#pragma once

#include "ui/render/drawing.h"

typedef void (*SxLayer)(SxDrawing *canvas);

/* Inside the plot area. */
void sx_layer_field(SxDrawing *canvas);
void sx_layer_grid(SxDrawing *canvas);
void sx_layer_overlays(SxDrawing *canvas);
void sx_layer_ghost(SxDrawing *canvas);
void sx_layer_slack(SxDrawing *canvas);
void sx_layer_contours(SxDrawing *canvas);
void sx_layer_points(SxDrawing *canvas);
void sx_layer_places(SxDrawing *canvas);
void sx_layer_highlights(SxDrawing *canvas);
void sx_layer_normal(SxDrawing *canvas);
void sx_layer_tags(SxDrawing *canvas);
void sx_layer_notes(SxDrawing *canvas);

/* Around it. */
void sx_layer_axes(SxDrawing *canvas);
void sx_layer_legend(SxDrawing *canvas);
void sx_layer_caption(SxDrawing *canvas);

/* What the legend shares with the layers that it explains. */
SxPen sx_boundary_pen(const SxDrawing *canvas);
SxPen sx_margin_pen(const SxDrawing *canvas);
SxPen sx_slack_pen(const SxDrawing *canvas);
void sx_draw_overlay_sample(const SxDrawing *canvas, const SxOverlay *overlay, SxVertex left,
                            double width);
void sx_draw_arrow(const SxDrawing *canvas, SxVertex tail, SxVertex tip, double head);

/* In the look of `overlay`, which the legend then explains. */
void sx_draw_curves_as(SxDrawing *canvas, const SxCurves *curves, const SxOverlay *overlay);
