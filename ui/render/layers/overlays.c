/* The snapshot's overlays, from the learner's space through the scaling to pixels. */
#include "ui/render/layers/layers.h"

#include <math.h>

#define PLACE_RADIUS 8 /* units */
#define WASH 0.14
/* Cairo's coordinates overflow, so shapes are cut off this many units outside the plot. */
#define OVERHANG 30

/* pixel = origin + gain · seen, on each axis. */
typedef struct {
  SxVertex origin, gain;
} Mapping;

static Mapping mapping_of(const SxDrawing *canvas) {
  const SxViewport *view = canvas->view;
  const SxScaling *scaling = canvas->result->settings->scaling;
  return (Mapping){
      {sx_viewport_to_column(view, sx_scaling_offset(scaling, 0)),
       sx_viewport_to_line(view, sx_scaling_offset(scaling, 1))},
      {view->width / (view->bounds.x_max - view->bounds.x_min) / sx_scaling_factor(scaling, 0),
       view->height / (view->bounds.y_min - view->bounds.y_max) / sx_scaling_factor(scaling, 1)}};
}

static void add_vertex(GArray *path, double x, double y) {
  g_array_append_vals(path, &(SxVertex){x, y}, 1);
}

static void add_seen(GArray *path, const Mapping *map, double x, double y) {
  add_vertex(path, map->origin.x + map->gain.x * x, map->origin.y + map->gain.y * y);
}

/* A stretch that is long enough to cross the plot. */
static void add_line(GArray *path, const Mapping *map, const SxViewport *view, const double *line) {
  SxVertex centre = {view->left + view->width / 2, view->top + view->height / 2};
  SxVertex normal = {line[0] / map->gain.x, line[1] / map->gain.y};
  double steepness = hypot(normal.x, normal.y), reach = view->width + view->height;
  if (!isnormal(steepness))
    return;
  normal = (SxVertex){normal.x / steepness, normal.y / steepness};
  double distance = normal.x * (centre.x - map->origin.x) + normal.y * (centre.y - map->origin.y) +
                    line[2] / steepness;
  for (int way = -1; way <= 1; way += 2)
    add_vertex(path, centre.x - distance * normal.x - way * reach * normal.y,
               centre.y - distance * normal.y + way * reach * normal.x);
}

/* With corners so close that it strays a twentieth of a pixel at most. */
static void add_circle(GArray *path, const Mapping *map, const double *circle) {
  guint corners = (guint)CLAMP(10 * sqrt(circle[2] * map->gain.x), 16, 20000);
  for (guint i = 0; i < corners; i++)
    add_seen(path, map, circle[0] + circle[2] * cos(2 * G_PI * i / corners),
             circle[1] + circle[2] * sin(2 * G_PI * i / corners));
}

/* Sutherland and Hodgman's pass: keeps the part with normal·vertex ≤ limit, and frees `path`. */
static GArray *cut(GArray *path, gboolean is_closed, SxVertex normal, double limit) {
  GArray *kept = g_array_sized_new(FALSE, FALSE, sizeof(SxVertex), path->len + 2);
  for (guint i = 0; i < path->len; i++) {
    SxVertex from = g_array_index(path, SxVertex, i);
    SxVertex to = g_array_index(path, SxVertex, (i + 1) % path->len);
    double from_past = normal.x * from.x + normal.y * from.y - limit;
    double to_past = normal.x * to.x + normal.y * to.y - limit;
    if (from_past <= 0)
      add_vertex(kept, from.x, from.y);
    if ((is_closed || i + 1 < path->len) && from_past * to_past < 0) {
      double share = from_past / (from_past - to_past);
      add_vertex(kept, from.x + share * (to.x - from.x), from.y + share * (to.y - from.y));
    }
  }
  g_array_unref(path);
  return kept;
}

static gboolean encloses(const SxOverlay *overlay) {
  return overlay->shape == SX_SHAPE_CIRCLE ||
         (overlay->shape == SX_SHAPE_POLYGON && overlay->n_values > 4);
}

static GArray *find_path(const SxDrawing *canvas, const SxOverlay *overlay) {
  const SxViewport *view = canvas->view;
  Mapping map = mapping_of(canvas);
  GArray *path = g_array_new(FALSE, FALSE, sizeof(SxVertex));
  if (overlay->shape == SX_SHAPE_LINE)
    add_line(path, &map, view, overlay->values);
  else if (overlay->shape == SX_SHAPE_CIRCLE)
    add_circle(path, &map, overlay->values);
  else
    for (guint i = 0; i + 1 < overlay->n_values; i += 2)
      add_seen(path, &map, overlay->values[i], overlay->values[i + 1]);

  double overhang = OVERHANG * canvas->unit;
  gboolean is_closed = encloses(overlay);
  path = cut(path, is_closed, (SxVertex){-1, 0}, overhang - view->left);
  path = cut(path, is_closed, (SxVertex){0, -1}, overhang - view->top);
  path = cut(path, is_closed, (SxVertex){1, 0}, overhang + view->left + view->width);
  return cut(path, is_closed, (SxVertex){0, 1}, overhang + view->top + view->height);
}

static SxPen pen_of(const SxDrawing *canvas, SxOverlayLook look) {
  const SxTheme *theme = canvas->theme;
  double unit = canvas->unit * theme->weight;
  const SxPen pens[] = {
      [SX_LOOK_FAINT] = {sx_colour_fade(theme->ink, 0.36 * theme->weight), unit},
      [SX_LOOK_DOTTED] = {theme->soft_ink, 2 * unit, 0, 5 * unit},
      [SX_LOOK_PLAIN] = {theme->soft_ink, 1.5 * unit},
      [SX_LOOK_WASHED] = {theme->soft_ink, 1.5 * unit},
      [SX_LOOK_STRONG] = {theme->rival, 3 * unit},
      [SX_LOOK_FAULT] = {theme->fault, 2.4 * unit},
  };
  return pens[look];
}

/* Uses up the current path. */
static void paint_path(cairo_t *cr, const SxOverlay *overlay, const SxPen *pen) {
  if (encloses(overlay))
    cairo_close_path(cr);
  if (overlay->role->look == SX_LOOK_WASHED) {
    sx_colour_use(cr, sx_colour_fade(pen->colour, WASH));
    cairo_fill_preserve(cr);
  }
  sx_pen_use(cr, pen);
  cairo_stroke(cr);
}

/* A ring with cross hairs, which no point's mark resembles. */
static void draw_place(const SxDrawing *canvas, SxVertex at, double radius, SxColour colour,
                       gboolean is_of_class) {
  cairo_t *cr = canvas->cr;
  cairo_new_path(cr);
  cairo_arc(cr, at.x, at.y, radius, 0, 2 * G_PI);
  cairo_move_to(cr, at.x - 1.55 * radius, at.y);
  cairo_rel_line_to(cr, 3.1 * radius, 0);
  cairo_move_to(cr, at.x, at.y - 1.55 * radius);
  cairo_rel_line_to(cr, 0, 3.1 * radius);
  sx_pen_use(cr, &(SxPen){canvas->theme->paper, 0.62 * radius});
  cairo_stroke_preserve(cr);
  /* Among its own class's points, their colour alone would hide it. */
  if (is_of_class) {
    sx_colour_use(cr, colour);
    cairo_fill_preserve(cr);
  }
  sx_pen_use(cr, &(SxPen){is_of_class ? canvas->theme->ink : colour, 0.24 * radius});
  cairo_stroke(cr);
}

static void tell_legend(SxDrawn *drawn, const SxOverlay *overlay) {
  for (guint i = 0; i < drawn->n_overlays; i++)
    if (drawn->overlays[i]->role == overlay->role)
      return;
  if (drawn->n_overlays < SX_MOST_ROLES)
    drawn->overlays[drawn->n_overlays++] = overlay;
}

static void draw_overlay(SxDrawing *canvas, const SxOverlay *overlay) {
  g_autoptr(GArray) path = find_path(canvas, overlay);
  if (path->len == 0)
    return;
  const SxVertex *vertices = &g_array_index(path, SxVertex, 0);
  SxPen pen = pen_of(canvas, overlay->role->look);
  if (overlay->label != SX_NO_CLASS)
    pen.colour = sx_theme_class(canvas->theme, canvas->result->model->labels[overlay->label]);
  if (overlay->shape == SX_SHAPE_PLACE) {
    draw_place(canvas, vertices[0], PLACE_RADIUS * canvas->unit, pen.colour,
               overlay->label != SX_NO_CLASS);
  } else {
    for (guint i = 0; i < path->len; i++)
      cairo_line_to(canvas->cr, vertices[i].x, vertices[i].y);
    paint_path(canvas->cr, overlay, &pen);
  }
  tell_legend(&canvas->drawn, overlay);
}

void sx_draw_curves_as(SxDrawing *canvas, const SxCurves *curves, const SxOverlay *overlay) {
  SxPen pen = pen_of(canvas, overlay->role->look);
  sx_drawing_stroke(canvas, curves, &pen);
  tell_legend(&canvas->drawn, overlay);
}

static void draw_overlays(SxDrawing *canvas, gboolean places) {
  const SxSnapshot *snapshot = canvas->result->snapshot;
  for (guint i = 0; snapshot && i < snapshot->n_overlays; i++)
    if ((snapshot->overlays[i].shape == SX_SHAPE_PLACE) == places &&
        (!snapshot->overlays[i].role->belongs_to_step || canvas->result->event.id))
      draw_overlay(canvas, &snapshot->overlays[i]);
}

void sx_layer_overlays(SxDrawing *canvas) {
  draw_overlays(canvas, FALSE);
}

void sx_layer_places(SxDrawing *canvas) {
  draw_overlays(canvas, TRUE);
}

void sx_draw_overlay_sample(const SxDrawing *canvas, const SxOverlay *overlay, SxVertex left,
                            double width) {
  cairo_t *cr = canvas->cr;
  SxPen pen = pen_of(canvas, overlay->role->look);
  SxVertex centre = {left.x + width / 2, left.y};
  cairo_save(cr);
  cairo_new_path(cr);
  if (overlay->shape == SX_SHAPE_PLACE) {
    draw_place(canvas, centre, 0.25 * width, pen.colour, FALSE);
  } else if (overlay->shape == SX_SHAPE_CIRCLE) {
    cairo_arc(cr, centre.x, centre.y, 0.36 * width, 0, 2 * G_PI);
  } else if (encloses(overlay)) {
    cairo_move_to(cr, left.x + 0.1 * width, left.y + 0.3 * width);
    cairo_rel_line_to(cr, 0.15 * width, -0.6 * width);
    cairo_rel_line_to(cr, 0.5 * width, 0.05 * width);
    cairo_rel_line_to(cr, 0.2 * width, 0.45 * width);
  } else {
    cairo_move_to(cr, left.x + pen.width / 2, left.y);
    cairo_rel_line_to(cr, width - pen.width, 0);
  }
  paint_path(cr, overlay, &pen);
  cairo_restore(cr);
}
