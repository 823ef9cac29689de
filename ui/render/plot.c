#include "ui/render/plot.h"

#include "ui/render/layers/layers.h"

SxViewport sx_plot_viewport(const SxPlotStyle *style, SxBounds wanted, const SxScaling *scaling) {
  cairo_rectangle_t plot = sx_layout_for(style).plot;
  return sx_viewport_fit(wanted, scaling, plot.x, plot.y, plot.width, plot.height);
}

static void take_stock(SxDrawing *canvas) {
  guint64 classes = 0;
  guint traits = 0;
  for (gsize i = 0; i < canvas->n_spots; i++) {
    classes |= G_GUINT64_CONSTANT(1) << canvas->spots[i].label;
    traits |= canvas->spots[i].traits;
  }
  /* A class colours the field even while its points are out of view. */
  const SxModel *model = canvas->result->model;
  for (guint i = 0; model && i < model->predictor->n_classes; i++)
    classes |= G_GUINT64_CONSTANT(1) << model->labels[i];
  canvas->drawn = (SxDrawn){classes, traits};
}

static void draw_layers(SxDrawing *canvas, const SxLayer *layers) {
  for (; *layers; layers++) {
    cairo_save(canvas->cr);
    (*layers)(canvas);
    cairo_restore(canvas->cr);
  }
}

static void draw_surroundings(SxDrawing *canvas) {
  const SxViewport *view = canvas->view;
  cairo_t *cr = canvas->cr;
  cairo_rectangle(cr, 0, 0, canvas->style->width, canvas->style->height);
  /* The field fills the rest, and an image is too large to fill twice in every frame. */
  if (canvas->image)
    cairo_rectangle(cr, view->left + view->width - 1, view->top + 1, 2 - view->width,
                    view->height - 2);
  sx_colour_use(cr, canvas->theme->paper);
  cairo_fill(cr);
}

static void draw_canvas(SxDrawing *canvas) {
  const SxViewport *view = canvas->view;
  cairo_t *cr = canvas->cr;
  g_autofree SxSpot *spots = canvas->spots =
      sx_spots_list(canvas->frame, canvas->style, canvas->marks.radius, &canvas->n_spots);
  take_stock(canvas);

  cairo_save(cr);
  cairo_new_path(cr);
  draw_surroundings(canvas);
  cairo_save(cr);
  cairo_rectangle(cr, view->left, view->top, view->width, view->height);
  cairo_clip(cr);
  /* Margins pass behind their support vectors, unless a crowd would hide them. */
  gboolean crowded = canvas->marks.is_crowded;
  draw_layers(canvas,
              (const SxLayer[]){sx_layer_field, sx_layer_grid, sx_layer_overlays, sx_layer_ghost,
                                sx_layer_slack, crowded ? sx_layer_points : sx_layer_contours,
                                crowded ? sx_layer_contours : sx_layer_points, sx_layer_places,
                                sx_layer_normal, sx_layer_highlights, sx_layer_tags, sx_layer_notes,
                                NULL});
  cairo_restore(cr);
  draw_layers(canvas, (const SxLayer[]){sx_layer_axes, sx_layer_legend, sx_layer_caption, NULL});
  cairo_restore(cr);
}

void sx_plot_draw(cairo_t *cr, const SxFrame *frame, const SxPlotStyle *style) {
  SxDrawing canvas;
  sx_drawing_init(&canvas, cr, frame, style);
  draw_canvas(&canvas);
}

void sx_plot_paint(cairo_surface_t *image, const SxFrame *frame, const SxPlotStyle *style,
                   SxPool *pool) {
  g_autoptr(cairo_t) cr = cairo_create(image);
  SxDrawing canvas;
  sx_drawing_init(&canvas, cr, frame, style);
  canvas.image = image;
  canvas.pool = pool;
  draw_canvas(&canvas);
  cairo_surface_flush(image);
}

void sx_plot_draw_point(cairo_t *cr, const SxFrame *frame, const SxPlotStyle *style, gsize row,
                        double column, double line) {
  SxDrawing canvas;
  sx_drawing_init(&canvas, cr, frame, style);
  SxSpot spot = sx_spot_of_row(frame, style, row, column, line);
  canvas.spots = &spot;
  canvas.n_spots = 1;
  take_stock(&canvas);
  draw_layers(&canvas, (const SxLayer[]){sx_layer_points, sx_layer_highlights, NULL});
}

void sx_plot_draw_class(cairo_t *cr, SxThemeFlags theme, guint label, double column, double line,
                        double radius) {
  SxGlyph glyph = sx_glyph_for_class(sx_theme_get(theme), label, radius, FALSE);
  glyph.line_width = 0;
  sx_glyph_draw(cr, &glyph, column, line);
}
