#include "ui/render/glyph.h"

#include <math.h>

#define LONGEST_TIP 1.42

/* A regular polygon, or a star where `notch` puts a corner between each two tips. */
typedef struct {
  guint tips; /* none for the circle */
  double tip, notch;
  double turn; /* of the first tip from straight up, in whole turns */
} Shape;

static const Shape shapes[] = {
    {0, 1},                   /* circle */
    {3, 1.36},                /* triangle */
    {4, 1.24, .turn = 0.125}, /* square */
    {4, 1.27},                /* diamond */
    {3, 1.36, .turn = 0.5},   /* triangle on its tip */
    {5, LONGEST_TIP, 0.68},   /* star */
    {3, 1.36, .turn = 0.25},  /* triangle pointing right */
    {4, LONGEST_TIP, 0.62},   /* four-pointed star */
};

/* Each round of the colours starts one shape later, so no two of 64 classes share both. */
static const Shape *shape_of(guint label) {
  return &shapes[(label + label / SX_CLASS_COLOURS) % G_N_ELEMENTS(shapes)];
}

static void trace_shape(cairo_t *cr, const Shape *shape, double x, double y, double radius) {
  if (shape->tips == 0)
    cairo_arc(cr, x, y, radius, 0, 2 * G_PI);
  guint corners = shape->notch > 0 ? 2 * shape->tips : shape->tips;
  for (guint i = 0; i < corners; i++) {
    double angle = 2 * G_PI * (shape->turn + (double)i / corners);
    double length = radius * (shape->notch > 0 && i % 2 ? shape->notch : shape->tip);
    cairo_line_to(cr, x + length * sin(angle), y - length * cos(angle));
  }
  cairo_close_path(cr);
}

static void stroke(cairo_t *cr, SxColour colour, double width) {
  if (width <= 0 || colour >> 24 == 0)
    return;
  sx_colour_use(cr, colour);
  cairo_set_line_width(cr, width);
  cairo_stroke_preserve(cr);
}

static void fill(cairo_t *cr, SxColour colour) {
  sx_colour_use(cr, colour);
  cairo_fill_preserve(cr);
}

static void draw_ring(cairo_t *cr, const SxGlyph *glyph, double x, double y) {
  cairo_arc(cr, x, y, glyph->radius, 0, 2 * G_PI);
  if (glyph->kind == SX_GLYPH_DISC)
    fill(cr, glyph->second_colour);
  if (glyph->kind == SX_GLYPH_BROKEN_RING) {
    double period = 2 * G_PI * glyph->radius / 8;
    cairo_set_dash(cr, (const double[]){0.62 * period, 0.38 * period}, 2, 0.31 * period);
  }
  stroke(cr, glyph->colour, glyph->line_width);
}

static void draw_cross(cairo_t *cr, const SxGlyph *glyph, double x, double y) {
  double arm = glyph->radius * G_SQRT2 / 2;
  cairo_move_to(cr, x - arm, y - arm);
  cairo_line_to(cr, x + arm, y + arm);
  cairo_move_to(cr, x - arm, y + arm);
  cairo_line_to(cr, x + arm, y - arm);
  cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
  stroke(cr, glyph->second_colour, 1.8 * glyph->line_width);
  stroke(cr, glyph->colour, glyph->line_width);
}

void sx_glyph_draw(cairo_t *cr, const SxGlyph *glyph, double x, double y) {
  cairo_save(cr);
  x += glyph->shift;
  y -= glyph->shift;
  cairo_new_path(cr);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  switch (glyph->kind) {

  case SX_GLYPH_SOLID:
    trace_shape(cr, shape_of(glyph->label), x, y, glyph->radius);
    stroke(cr, glyph->second_colour, 2 * glyph->line_width);
    fill(cr, glyph->colour);
    break;
  case SX_GLYPH_HOLLOW:
    trace_shape(cr, shape_of(glyph->label), x, y, glyph->radius - glyph->line_width / 3);
    fill(cr, glyph->second_colour);
    stroke(cr, glyph->colour, glyph->line_width);
    break;
  case SX_GLYPH_RING:
  case SX_GLYPH_BROKEN_RING:
  case SX_GLYPH_DISC:
    draw_ring(cr, glyph, x, y);
    break;
  case SX_GLYPH_CROSS:
    draw_cross(cr, glyph, x, y);
    break;
  }
  cairo_new_path(cr);
  cairo_restore(cr);
}

double sx_glyph_reach(const SxGlyph *glyph) {
  gboolean has_shape = glyph->kind == SX_GLYPH_SOLID || glyph->kind == SX_GLYPH_HOLLOW;
  return glyph->radius * (has_shape ? shape_of(glyph->label)->tip : 1) + glyph->line_width;
}

SxGlyph sx_glyph_for_class(const SxTheme *theme, guint label, double radius, gboolean hollow) {
  SxColour colour = sx_theme_class(theme, label);
  if (hollow)
    return (SxGlyph){SX_GLYPH_HOLLOW, label, colour, theme->paper, radius, 0.34 * radius};
  return (SxGlyph){SX_GLYPH_SOLID, label, colour, theme->paper, radius, 0.16 * radius};
}
