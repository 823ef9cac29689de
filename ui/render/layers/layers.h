/* The canvas's layers. Each draws nothing where its mark is switched off or does not apply. */
#pragma once

#include "ui/render/canvas.h"

typedef void (*SxLayer)(SxCanvas *canvas);

/* Inside the plot area. */
void sx_layer_field(SxCanvas *canvas);
void sx_layer_grid(SxCanvas *canvas);
void sx_layer_overlays(SxCanvas *canvas);
void sx_layer_ghost(SxCanvas *canvas);
void sx_layer_slack(SxCanvas *canvas);
void sx_layer_contours(SxCanvas *canvas);
void sx_layer_points(SxCanvas *canvas);
void sx_layer_places(SxCanvas *canvas);
void sx_layer_highlights(SxCanvas *canvas);
void sx_layer_normal(SxCanvas *canvas);
void sx_layer_tags(SxCanvas *canvas);
void sx_layer_notes(SxCanvas *canvas);

/* Around it. */
void sx_layer_axes(SxCanvas *canvas);
void sx_layer_legend(SxCanvas *canvas);
void sx_layer_caption(SxCanvas *canvas);

/* What the legend shares with the layers that it explains. */
SxPen sx_boundary_pen(const SxCanvas *canvas);
SxPen sx_margin_pen(const SxCanvas *canvas);
SxPen sx_slack_pen(const SxCanvas *canvas);
void sx_draw_overlay_sample(const SxCanvas *canvas, const SxOverlay *overlay, SxVertex left,
                            double width);
void sx_draw_arrow(const SxCanvas *canvas, SxVertex tail, SxVertex tip, double head);

/* In the look of `overlay`, which the legend then explains. */
void sx_draw_curves_as(SxCanvas *canvas, const SxCurves *curves, const SxOverlay *overlay);
