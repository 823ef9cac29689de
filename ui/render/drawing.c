#include "ui/render/drawing.h"

#include <math.h>

/* A vertex where the line would have to swing out farther than this many pixels, or turn more
 * sharply than this sine, is a true corner. */
#define WIDEST_SWING 0.3
#define SHARPEST_TURN 0.45

void sx_drawing_init(SxDrawing *canvas, cairo_t *cr, const SxFrame *frame,
                     const SxPlotStyle *style) {
  *canvas = (SxDrawing){.cr = cr,
                        .frame = frame,
                        .result = frame->result,
                        .view = &frame->viewport,
                        .style = style,
                        .theme = sx_theme_get(style->theme),
                        .layout = sx_layout_for(style)};
  canvas->unit = canvas->layout.unit;
  sx_marks_for_frame(&canvas->marks, frame, style, canvas->unit);
}

static void shade_image(const SxDrawing *canvas, cairo_surface_t *image, const SxViewport *area) {
  SxRaster raster = sx_raster_open(image, area);
  sx_raster_shade(&raster, canvas->frame, canvas->theme, canvas->pool);
  cairo_surface_mark_dirty(image);
}

void sx_drawing_shade(const SxDrawing *canvas) {
  const SxViewport *view = canvas->view;
  if (canvas->image) {
    shade_image(canvas, canvas->image, view);
    return;
  }
  /* A wash of colour has no outline to keep sharp; lines cover its few edges. */
  g_autoptr(cairo_surface_t) wash = cairo_image_surface_create(
      CAIRO_FORMAT_RGB24, (int)ceil(view->left + view->width), (int)ceil(view->top + view->height));
  shade_image(canvas, wash, view);
  g_autoptr(cairo_surface_t) inside =
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)view->width, (int)view->height);
  g_autoptr(cairo_t) cropper = cairo_create(inside);
  cairo_set_source_surface(cropper, wash, -view->left, -view->top);
  cairo_paint(cropper);
  cairo_set_source_surface(canvas->cr, inside, view->left, view->top);
  cairo_paint(canvas->cr);
}

/* The Bézier handle at `at` for the piece that goes on to `to`: along the circle through the three
 * vertices, or straight ahead at a corner. */
static SxVertex find_handle(SxVertex from, SxVertex at, SxVertex to) {
  SxVertex in = {at.x - from.x, at.y - from.y}, out = {to.x - at.x, to.y - at.y};
  double before = in.x * in.x + in.y * in.y, after = out.x * out.x + out.y * out.y;
  SxVertex way = {in.x * after + out.x * before, in.y * after + out.y * before};
  double length = hypot(way.x, way.y), span = sqrt(after);
  double sine = fabs(way.x * out.y - way.y * out.x) / (length * span);
  if (!(sine < SHARPEST_TURN && sine * span / 4 < WIDEST_SWING) || in.x * out.x + in.y * out.y <= 0)
    return (SxVertex){at.x + out.x / 3, at.y + out.y / 3};
  return (SxVertex){at.x + way.x / length * span / 3, at.y + way.y / length * span / 3};
}

static void trace_curve(cairo_t *cr, SxCurve curve) {
  const SxVertex *at = curve.vertices;
  guint last = curve.count - 1;
  gboolean is_closed = at[0].x == at[last].x && at[0].y == at[last].y;
  cairo_move_to(cr, at[0].x, at[0].y);
  for (guint i = 0; i < last; i++) {
    guint before = i > 0 ? i - 1 : is_closed ? last - 1 : 0;
    guint after = i + 1 < last ? i + 2 : is_closed ? 1 : last;
    SxVertex first = find_handle(at[before], at[i], at[i + 1]);
    SxVertex second = find_handle(at[after], at[i + 1], at[i]);
    cairo_curve_to(cr, first.x, first.y, second.x, second.y, at[i + 1].x, at[i + 1].y);
  }
}

void sx_pen_use(cairo_t *cr, const SxPen *pen) {
  sx_colour_use(cr, pen->colour);
  cairo_set_line_width(cr, pen->width);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_dash(cr, (const double[]){pen->dash, pen->gap}, pen->gap > 0 ? 2 : 0, 0);
}

void sx_drawing_stroke(const SxDrawing *canvas, const SxCurves *curves, const SxPen *pen) {
  if (canvas->image) {
    SxRaster raster = sx_raster_open(canvas->image, canvas->view);
    sx_raster_stroke(&raster, curves, pen, canvas->pool);
    cairo_surface_mark_dirty(canvas->image);
    return;
  }
  cairo_save(canvas->cr);
  sx_pen_use(canvas->cr, pen);
  for (guint i = 0; i < sx_curves_count(curves); i++)
    trace_curve(canvas->cr, sx_curves_get(curves, i));
  cairo_stroke(canvas->cr);
  cairo_restore(canvas->cr);
}

void sx_drawing_stamp(const SxDrawing *canvas, const SxStamp *stamps, gsize count) {
  const SxGlyph *glyphs = canvas->marks.glyphs;
  if (canvas->image) {
    SxRaster raster = sx_raster_open(canvas->image, canvas->view);
    sx_raster_stamp(&raster, glyphs, SX_MARK_COUNT, stamps, count, canvas->pool);
    cairo_surface_mark_dirty(canvas->image);
    return;
  }
  for (gsize i = 0; i < count; i++)
    sx_glyph_draw(canvas->cr, &glyphs[stamps[i].glyph], stamps[i].x, stamps[i].y);
}
