#include "ui/render/layers/layers.h"
#include "ui/render/ticks.h"

#include <math.h>

/* In units. */
#define TICK_TYPE 13
#define TITLE_TYPE 15
#define TICK_LENGTH 5
#define LABEL_ROOM 42
#define LEAST_SPACING 46

/* In units, at the usual size. */
static double widest_label(const SxDrawing *canvas, const SxTicks *ticks) {
  double widest = 0;
  for (guint i = 0; i < ticks->count; i++) {
    g_autofree char *text = sx_ticks_label(ticks, i);
    SxLabel label = sx_drawing_label(canvas, text, TICK_TYPE);
    widest = MAX(widest, sx_label_measure(&label).width / canvas->unit);
  }
  return widest;
}

/* Both axes ask for the same spacing, so that a grid in equal units is square, unless the
 * horizontal one's labels would run together. */
static SxTicks choose_ticks(const SxDrawing *canvas, gboolean vertical) {
  const SxViewport *view = canvas->view;
  const SxBounds *bounds = &view->bounds;
  double spacing = MAX(LEAST_SPACING * canvas->unit, sqrt(view->width * view->height) / 14);
  if (vertical)
    return sx_ticks_choose(bounds->y_min, bounds->y_max,
                           view->height / MIN(spacing, MAX(view->height / 5, spacing / 2)));
  SxTicks ticks = sx_ticks_choose(bounds->x_min, bounds->x_max, view->width / spacing);
  spacing = MAX(spacing, (widest_label(canvas, &ticks) + TICK_TYPE) * canvas->unit);
  return sx_ticks_choose(bounds->x_min, bounds->x_max, view->width / spacing);
}

static double place_of(const SxDrawing *canvas, const SxTicks *ticks, guint index,
                       gboolean vertical) {
  double value = sx_ticks_value(ticks, index);
  return vertical ? sx_viewport_to_line(canvas->view, value)
                  : sx_viewport_to_column(canvas->view, value);
}

static double rule_width(const SxDrawing *canvas) {
  return MAX(round(canvas->unit), 1);
}

/* A thin bar across the axis at `place`; on an image it keeps to whole pixels. */
static void add_rule(const SxDrawing *canvas, gboolean vertical, double place, double from,
                     double length) {
  double width = rule_width(canvas), scale = 1;
  place -= width / 2;
  cairo_surface_t *target = cairo_get_target(canvas->cr);
  if (cairo_surface_get_type(target) == CAIRO_SURFACE_TYPE_IMAGE) {
    cairo_surface_get_device_scale(target, &scale, NULL);
    place = round(place * scale) / scale;
  }
  if (vertical)
    cairo_rectangle(canvas->cr, from, place, length, width);
  else
    cairo_rectangle(canvas->cr, place, from, width, length);
}

void sx_layer_grid(SxDrawing *canvas) {
  const SxViewport *view = canvas->view;
  for (int vertical = 0; vertical < 2 && sx_drawing_shows(canvas, SX_SHOW_GRID); vertical++) {
    SxTicks ticks = choose_ticks(canvas, vertical);
    for (guint i = 0; i < ticks.count; i++) {
      add_rule(canvas, vertical, place_of(canvas, &ticks, i, vertical),
               vertical ? view->left : view->top, vertical ? view->width : view->height);
      sx_colour_use(canvas->cr,
                    sx_ticks_value(&ticks, i) == 0 ? canvas->theme->rule : canvas->theme->grid);
      cairo_fill(canvas->cr);
    }
  }
}

static void draw_ticks(const SxDrawing *canvas, const SxTicks *ticks, gboolean vertical,
                       double type) {
  const SxViewport *view = canvas->view;
  double length = round(TICK_LENGTH * canvas->unit), gap = length + 3 * canvas->unit;
  double bottom = view->top + view->height;
  for (guint i = 0; i < ticks->count; i++) {
    double place = place_of(canvas, ticks, i, vertical);
    add_rule(canvas, vertical, place, vertical ? view->left - length : bottom, length);
    sx_colour_use(canvas->cr, canvas->theme->rule);
    cairo_fill(canvas->cr);

    g_autofree char *text = sx_ticks_label(ticks, i);
    SxLabel label = sx_drawing_label(canvas, text, type);
    if (vertical)
      sx_label_draw(canvas->cr, &label, canvas->theme->soft_ink, view->left - gap, place, 1, 0.5);
    else if (place + sx_label_measure(&label).width / 2 < canvas->style->width)
      sx_label_draw(canvas->cr, &label, canvas->theme->soft_ink, place, bottom + gap - canvas->unit,
                    0.5, 0);
  }
}

/* A long name is shortened; what the ticks add to it never is. */
static void draw_title(const SxDrawing *canvas, const SxTicks *ticks, gboolean vertical, double x,
                       double y) {
  g_autofree char *addition = sx_ticks_addition(ticks);
  SxLabel name =
      sx_drawing_label(canvas, canvas->result->data->feature_names[vertical], TITLE_TYPE);
  SxLabel rest = sx_drawing_label(canvas, addition, TITLE_TYPE);
  double rest_width = sx_label_measure(&rest).width;
  double room = (vertical ? canvas->view->height : canvas->view->width) - rest_width;
  if (sx_label_measure(&name).width > room)
    name.width = MAX(room, name.size);
  double name_width = sx_label_measure(&name).width, start = -(name_width + rest_width) / 2;

  cairo_save(canvas->cr);
  cairo_translate(canvas->cr, x, y);
  if (vertical && name_width + rest_width > 1.4 * name.size)
    cairo_rotate(canvas->cr, -G_PI / 2);
  sx_label_draw(canvas->cr, &name, canvas->theme->ink, start, 0, 0, 0.5);
  sx_label_draw(canvas->cr, &rest, canvas->theme->ink, start + name_width, 0, 0, 0.5);
  cairo_restore(canvas->cr);
}

void sx_layer_axes(SxDrawing *canvas) {
  const SxViewport *view = canvas->view;
  double unit = canvas->unit, width = rule_width(canvas);
  for (int end = 0; end < 2; end++) {
    add_rule(canvas, TRUE, view->top - width / 2 + end * (view->height + width), view->left - width,
             view->width + 2 * width);
    add_rule(canvas, FALSE, view->left - width / 2 + end * (view->width + width), view->top,
             view->height);
  }
  sx_colour_use(canvas->cr, canvas->theme->rule);
  cairo_fill(canvas->cr);

  SxTicks across = choose_ticks(canvas, FALSE), up = choose_ticks(canvas, TRUE);
  draw_ticks(canvas, &across, FALSE, TICK_TYPE);
  draw_title(canvas, &across, FALSE, view->left + view->width / 2,
             view->top + view->height + 34 * unit);
  double widest = MAX(widest_label(canvas, &up), 28);
  draw_ticks(canvas, &up, TRUE, floor(TICK_TYPE * MIN(LABEL_ROOM / widest, 1)));
  draw_title(canvas, &up, TRUE, MAX(view->left - (widest + 24) * unit, 11 * unit),
             view->top + view->height / 2);
}
