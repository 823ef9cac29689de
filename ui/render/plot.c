#include "ui/render/plot.h"

#include "engine/base/shared.h"
#include "ui/render/glyph.h"

SxViewport sx_plot_viewport(const SxPlotStyle *style, SxBounds wanted, const SxScaling *scaling) {
  return sx_viewport_fit(wanted, scaling, 60, 40, MAX(style->width - 74, 1),
                         MAX(style->height - 84, 1));
}

static void draw_sides(cairo_t *cr, const SxFrame *frame, const SxTheme *theme) {
  const SxViewport *view = &frame->viewport;
  const SxModel *model = frame->result->model;
  const SxScaling *scaling = frame->result->settings->scaling;
  gsize columns = (gsize)view->width / 6, lines = (gsize)view->height / 6;
  sx_autoshared SxPoints *points = sx_points_new(columns * lines, 2);
  for (gsize i = 0; i < points->count; i++) {
    gsize line = i / columns;
    double at[] = {sx_viewport_to_x(view, view->left + 6.0 * (i % columns) + 3),
                   sx_viewport_to_y(view, view->top + 6.0 * line + 3)};
    for (gsize k = 0; k < 2; k++)
      sx_points_feature(points, k)[i] =
          (at[k] - sx_scaling_offset(scaling, k)) * sx_scaling_factor(scaling, k);
  }
  g_autofree guint8 *classes = g_new(guint8, points->stride);
  sx_predictor_classify(model->predictor, points, classes);
  for (gsize i = 0; i < points->count; i++) {
    gsize line = i / columns;
    sx_colour_use(cr, sx_colour_fade(sx_theme_class(theme, model->labels[classes[i]]), 0.2));
    cairo_rectangle(cr, view->left + 6.0 * (i % columns), view->top + 6.0 * line, 6, 6);
    cairo_fill(cr);
  }
}

void sx_plot_draw(cairo_t *cr, const SxFrame *frame, const SxPlotStyle *style) {
  const SxDataset *data = frame->result->data;
  sx_colour_use(cr, sx_theme_get(style->theme)->paper);
  cairo_paint(cr);
  if (frame->result->model)
    draw_sides(cr, frame, sx_theme_get(style->theme));
  for (gsize row = 0; row < data->n_rows; row++)
    if (data->ids[row] != style->lifted)
      sx_plot_draw_point(cr, frame, style, row,
                         sx_viewport_to_column(&frame->viewport, sx_dataset_feature(data, 0)[row]),
                         sx_viewport_to_line(&frame->viewport, sx_dataset_feature(data, 1)[row]));
}

void sx_plot_paint(cairo_surface_t *image, const SxFrame *frame, const SxPlotStyle *style,
                   SxPool *pool) {
  g_autoptr(cairo_t) cr = cairo_create(image);
  sx_plot_draw(cr, frame, style);
}

void sx_plot_draw_point(cairo_t *cr, const SxFrame *frame, const SxPlotStyle *style, gsize row,
                        double column, double line) {
  sx_plot_draw_class(cr, style->theme, frame->result->data->labels[row], column, line, 5);
}

void sx_plot_draw_class(cairo_t *cr, SxThemeFlags theme, guint label, double column, double line,
                        double radius) {
  SxGlyph glyph = sx_glyph_for_class(sx_theme_get(theme), label, radius, FALSE);
  glyph.line_width = 0;
  sx_glyph_draw(cr, &glyph, column, line);
}
