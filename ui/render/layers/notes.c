/* What the picture has to say in words: why it is empty, what it must admit, how it was made. */
#include "ui/render/layers/layers.h"
#include "ui/text/summary.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* In units. */
#define NOTE_TYPE 13.5
#define INSET 8
#define PADDING 9

#define MOST_JUDGED 5000 /* points */

static void add_rounded_box(cairo_t *cr, cairo_rectangle_t box, double radius) {
  for (int corner = 0; corner < 4; corner++)
    cairo_arc(cr, corner == 0 || corner == 3 ? box.x + box.width - radius : box.x + radius,
              corner < 2 ? box.y + box.height - radius : box.y + radius, radius, corner * G_PI / 2,
              (corner + 1) * G_PI / 2);
  cairo_close_path(cr);
}

static cairo_rectangle_t corner_box(const SxDrawing *canvas, SxExtent size, guint corner) {
  const SxViewport *view = canvas->view;
  double inset = INSET * canvas->unit;
  return (cairo_rectangle_t){
      corner & 1 ? view->left + view->width - inset - size.width : view->left + inset,
      corner & 2 ? view->top + view->height - inset - size.height : view->top + inset, size.width,
      size.height};
}

/* The first corner that hides the fewest points. The box is judged at a width of its own, so that
 * it stays put while a step count in it grows. */
static guint choose_corner(const SxDrawing *canvas, SxExtent size) {
  size.width = MAX(size.width, MIN(300 * canvas->unit, canvas->view->width / 2));
  double reach = canvas->marks.radius;
  gsize least = G_MAXSIZE;
  guint best = 0;
  for (guint corner = 0; corner < 4 && least > 0; corner++) {
    cairo_rectangle_t box = corner_box(canvas, size, corner);
    gsize hidden = 0;
    for (gsize i = 0; i < canvas->n_spots; i += canvas->n_spots / MOST_JUDGED + 1)
      hidden += fabs(canvas->spots[i].x - box.x - box.width / 2) < box.width / 2 + reach &&
                fabs(canvas->spots[i].y - box.y - box.height / 2) < box.height / 2 + reach;
    if (hidden < least) {
      least = hidden;
      best = corner;
    }
  }
  return best;
}

static void draw_note(const SxDrawing *canvas, const char *text) {
  double unit = canvas->unit;
  SxLabel label = sx_drawing_label(canvas, text, NOTE_TYPE);
  label.width = canvas->view->width - 2 * (INSET + PADDING) * unit;
  label.lines = 4;
  SxExtent size = sx_label_measure(&label);
  size = (SxExtent){size.width + 2 * PADDING * unit, size.height + PADDING * unit};
  cairo_rectangle_t box = corner_box(canvas, size, choose_corner(canvas, size));
  add_rounded_box(canvas->cr, box, 6 * unit);
  sx_colour_use(canvas->cr, sx_colour_fade(canvas->theme->note, 0.93));
  cairo_fill_preserve(canvas->cr);
  sx_colour_use(canvas->cr, sx_colour_fade(canvas->theme->note_ink, 0.3));
  cairo_set_line_width(canvas->cr, unit);
  cairo_stroke(canvas->cr);
  sx_label_draw(canvas->cr, &label, canvas->theme->note_ink, box.x + box.width / 2,
                box.y + box.height / 2, 0.5, 0.5);
}

/* Plain words with no box, so that the whole canvas looks clickable. */
static void draw_empty(const SxDrawing *canvas, const char *obstacle) {
  const SxViewport *view = canvas->view;
  gboolean invites = canvas->style->interactive;
  SxLabel first = sx_drawing_label(canvas, invites ? _("Click to add a point") : obstacle, 21);
  SxLabel second = sx_drawing_label(
      canvas, invites ? _("Shift+click adds one of the next class. Or choose an example.") : "",
      14);
  first.width = second.width = 0.9 * view->width;
  first.lines = second.lines = 3;
  double x = view->left + view->width / 2, y = view->top + view->height / 2;
  sx_label_draw(canvas->cr, &first, canvas->theme->soft_ink, x, y, 0.5, 1);
  sx_label_draw(canvas->cr, &second, canvas->theme->soft_ink, x, y + 8 * canvas->unit, 0.5, 0);
}

void sx_layer_notes(SxDrawing *canvas) {
  const SxResult *result = canvas->result;
  g_autofree char *text = result->model ? sx_text_caveat(result) : sx_text_obstacle(result);
  if (result->data->n_rows == 0)
    draw_empty(canvas, text);
  else if (text)
    draw_note(canvas, text);
}

void sx_layer_caption(SxDrawing *canvas) {
  if (canvas->style->interactive || !canvas->result->model)
    return;
  cairo_rectangle_t box = canvas->layout.caption;
  g_autofree char *text = sx_text_settings(canvas->result);
  SxLabel label = sx_drawing_label(canvas, text, 11.5);
  label.width = box.width;
  sx_label_draw(canvas->cr, &label, canvas->theme->soft_ink, box.x + box.width, box.y, 1, 0);
}
