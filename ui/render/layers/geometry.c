/* Constructions on the model: slack, and the normal of a straight boundary. */
#include "ui/render/layers/layers.h"

#include <math.h>

#define ARROW_LENGTH 62 /* units */
#define ARROW_HEAD 12
/* How far along the visible boundary the arrow stands: near its end, where points are few. */
#define ARROW_PLACE 0.88
/* Beyond this many lines each is fainter, and beyond the most they would be one blot anyway. */
#define FEW_SLACK_LINES 150
#define MOST_SLACK_LINES 1500

/* f = at_corner + per_pixel · (place − the plot's top left corner), with per_pixel = steepness
 * times the unit vector `normal`. */
typedef struct {
  SxVertex normal;
  double steepness;
  double at_corner;
} Plane;

static gboolean find_plane(const SxDrawing *canvas, Plane *plane) {
  const SxViewport *view = canvas->view;
  const SxField *field = canvas->frame->field;
  double w[2], b;
  if (!field || !sx_model_get_plane(canvas->result->model, w, &b))
    return FALSE;
  double across = w[0] * (view->bounds.x_max - view->bounds.x_min) / view->width;
  double down = w[1] * (view->bounds.y_min - view->bounds.y_max) / view->height;
  double steepness = hypot(across, down);
  *plane = (Plane){{across / steepness, down / steepness}, steepness, field->scores[0]};
  return isnormal(steepness);
}

SxPen sx_slack_pen(const SxDrawing *canvas) {
  return (SxPen){canvas->theme->fault, 1.4 * canvas->unit * canvas->theme->weight};
}

static gboolean find_slack_end(const SxDrawing *canvas, const Plane *plane, const SxSpot *spot,
                               SxVertex *end) {
  int sign = sx_result_sign(canvas->result, spot->label);
  if (!plane)
    return sx_curves_find_nearest(canvas->frame->field->margins[sign > 0],
                                  (SxVertex){spot->x, spot->y}, end);
  double length = sx_result_slack(canvas->result, spot->row) / plane->steepness;
  length = copysign(MIN(fabs(length), canvas->view->width + canvas->view->height), length);
  *end = (SxVertex){spot->x + sign * length * plane->normal.x,
                    spot->y + sign * length * plane->normal.y};
  return TRUE;
}

void sx_layer_slack(SxDrawing *canvas) {
  const SxField *field = canvas->frame->field;
  gboolean for_all = sx_drawing_shows(canvas, SX_SHOW_SLACK);
  if (!field || field->margin == 0 || !(for_all || canvas->drawn.traits & SX_TRAIT_SELECTED))
    return;
  g_autoptr(GPtrArray) short_of_margin = g_ptr_array_new();
  for (SxSpot *spot = canvas->spots; spot < canvas->spots + canvas->n_spots; spot++)
    if ((for_all || spot->traits & SX_TRAIT_SELECTED) &&
        sx_result_slack(canvas->result, spot->row) != 0)
      g_ptr_array_add(short_of_margin, spot);

  Plane plane;
  gboolean is_straight = find_plane(canvas, &plane);
  g_autoptr(SxCurves) lines = sx_curves_new();
  for (guint i = 0; i < short_of_margin->len; i += short_of_margin->len / MOST_SLACK_LINES + 1) {
    const SxSpot *spot = short_of_margin->pdata[i];
    SxVertex ends[2] = {{spot->x, spot->y}};
    if (find_slack_end(canvas, is_straight ? &plane : NULL, spot, &ends[1]))
      sx_curves_add(lines, ends, 2, 0);
  }
  SxPen pen = sx_slack_pen(canvas);
  pen.width *= CLAMP(sqrt(FEW_SLACK_LINES / (sx_curves_count(lines) + 1.0)), 0.25, 1);
  sx_drawing_stroke(canvas, lines, &pen);
  canvas->drawn.slack = sx_curves_count(lines) > 0;
}

void sx_draw_arrow(const SxDrawing *canvas, SxVertex tail, SxVertex tip, double head) {
  cairo_t *cr = canvas->cr;
  double length = hypot(tip.x - tail.x, tip.y - tail.y);
  double shaft = 0.085 * head * canvas->theme->weight;
  const SxVertex outline[] = {
      {0, shaft},  {length - 0.8 * head, shaft},  {length - head, 0.42 * head},
      {length, 0}, {length - head, -0.42 * head}, {length - 0.8 * head, -shaft},
      {0, -shaft}};
  cairo_save(cr);
  cairo_translate(cr, tail.x, tail.y);
  cairo_rotate(cr, atan2(tip.y - tail.y, tip.x - tail.x));
  for (guint i = 0; i < G_N_ELEMENTS(outline); i++)
    cairo_line_to(cr, outline[i].x, outline[i].y);
  sx_colour_use(cr, canvas->theme->ink);
  cairo_fill(cr);
  cairo_restore(cr);
}

/* Narrows range[] to the t for which start + t·way stays between the limits. */
static void confine(double start, double way, double low, double high, double range[2]) {
  if (fabs(way) < 1e-9) {
    range[1] = start >= low && start <= high ? range[1] : -INFINITY;
    return;
  }
  range[0] = MAX(range[0], ((way > 0 ? low : high) - start) / way);
  range[1] = MIN(range[1], ((way > 0 ? high : low) - start) / way);
}

void sx_layer_normal(SxDrawing *canvas) {
  Plane plane;
  if (!sx_drawing_shows(canvas, SX_SHOW_NORMAL) || !find_plane(canvas, &plane))
    return;
  const SxViewport *view = canvas->view;
  SxVertex normal = plane.normal, way = {-normal.y, normal.x};
  double distance = -plane.at_corner / plane.steepness, unit = canvas->unit;
  double length = ARROW_LENGTH * unit, to_label = length + 11 * unit, air = 14 * unit;

  double range[2] = {-INFINITY, INFINITY};
  for (guint end = 0; end < 2; end++) {
    double out = distance + end * to_label;
    confine(out * normal.x, way.x, air, view->width - air, range);
    confine(out * normal.y, way.y, air, view->height - air, range);
  }
  if (!(range[0] <= range[1]))
    return;
  double along = range[0] + ARROW_PLACE * (range[1] - range[0]);
  SxVertex tail = {view->left + distance * normal.x + along * way.x,
                   view->top + distance * normal.y + along * way.y};
  sx_draw_arrow(canvas, tail, (SxVertex){tail.x + length * normal.x, tail.y + length * normal.y},
                ARROW_HEAD * unit);
  SxLabel label = sx_drawing_label(canvas, "w", 16);
  label.bold = TRUE;
  sx_label_draw(canvas->cr, &label, canvas->theme->ink, tail.x + to_label * normal.x,
                tail.y + to_label * normal.y - 1.5 * unit, 0.5, 0.5);
  canvas->drawn.normal = TRUE;
}
