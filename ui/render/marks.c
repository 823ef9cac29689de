#include "ui/render/marks.h"

#include <math.h>

/* In units; the first four are radii. */
#define LARGEST 7
#define ROOMY 4
#define CROWDED 3.6
#define SMALLEST 1
#define CELL 40
/* A few points that happen to lie close together are no crowd. */
#define HANDFUL 60
#define MOST_COUNTED 25000 /* rows, roughly */
/* Rows are drawn from this many places in turn, so that a file sorted by class hides no class. */
#define STREAMS 8

/* The viewport's mapping without a division for each point. */
typedef struct {
  SxViewport view;
  double x_gain, y_gain;
  const double *xs, *ys;
} Projection;

static Projection projection_of(const SxFrame *frame) {
  SxViewport view = frame->viewport;
  return (Projection){view, view.width / (view.bounds.x_max - view.bounds.x_min),
                      view.height / (view.bounds.y_max - view.bounds.y_min),
                      sx_dataset_feature(frame->result->data, 0),
                      sx_dataset_feature(frame->result->data, 1)};
}

/* Gives the place from the plot's top left corner, and tells whether it is within `reach` of the
 * plot. */
static inline gboolean project(const Projection *projection, gsize row, double reach,
                               SxVertex *at) {
  const SxViewport *view = &projection->view;
  at->x = (projection->xs[row] - view->bounds.x_min) * projection->x_gain;
  at->y = (view->bounds.y_max - projection->ys[row]) * projection->y_gain;
  return (at->x >= -reach) & (at->x <= view->width + reach) & (at->y >= -reach) &
         (at->y <= view->height + reach);
}

/* The typical distance between neighbours in view, in units, from how many points share a cell.
 * The cells move with the plane, so that panning leaves the marks as they are. */
static double find_spacing(const SxFrame *frame, double unit) {
  const Projection projection = projection_of(frame);
  const SxViewport *view = &projection.view;
  double cell = CELL * unit, per_pixel = 1 / cell;
  double x_start = 1 + fmod(view->bounds.x_min * projection.x_gain, cell) / cell;
  double y_start = 1 - fmod(view->bounds.y_max * projection.y_gain, cell) / cell;
  gsize columns = (gsize)(view->width / cell) + 4, lines = (gsize)(view->height / cell) + 4;
  g_autofree guint32 *counts = g_new0(guint32, columns * lines);
  guint64 pairs = 0, in_view = 0;
  gsize n_rows = frame->result->data->n_rows, stride = n_rows / MOST_COUNTED | 1;
  for (gsize row = 0; row < n_rows; row += stride) {
    SxVertex at;
    if (!project(&projection, row, 0, &at) || frame->result->first_twin[row] != row)
      continue;
    pairs +=
        counts[(int)(y_start + at.y * per_pixel) * columns + (int)(x_start + at.x * per_pixel)]++;
    in_view++;
  }
  return CELL *
         sqrt((double)(in_view * stride + HANDFUL) / (double)(2 * pairs * stride * stride + 1));
}

static SxGlyph free_ring(const SxTheme *theme, double radius, double opacity) {
  return (SxGlyph){SX_GLYPH_RING, .colour = sx_colour_fade(theme->ink, opacity),
                   .radius = 1.85 * radius, .line_width = 0.29 * radius * theme->weight};
}

/* `room` falls from 1 towards 0 as marks shrink. */
static void make_glyphs(SxMarks *marks, const SxTheme *theme, guint n_classes, double radius,
                        double room, double unit) {
  marks->radius = radius;
  SxGlyph *glyphs = marks->glyphs;
  for (guint label = 0; label < n_classes; label++) {
    glyphs[label] = sx_glyph_for_class(theme, label, radius, FALSE);
    glyphs[SX_MARK_RIVAL + label] = sx_glyph_for_class(theme, label, 0.56 * radius, FALSE);
    glyphs[SX_MARK_TEST + label] = sx_glyph_for_class(theme, label, radius, TRUE);
    if (room < 0.5) {
      glyphs[label].line_width = 0;
      glyphs[label].colour = sx_colour_fade(glyphs[label].colour, 0.3 + room);
    }
  }
  double faint = MIN(pow(room, 1.4) * theme->weight, 1);
  glyphs[SX_MARK_FREE] = free_ring(theme, radius, MIN(2 * faint, 1));
  glyphs[SX_MARK_BOUNDED] = free_ring(theme, radius, 0.85 * faint);
  glyphs[SX_MARK_BOUNDED].line_width *= 0.68;
  if (room < 0.35)
    glyphs[SX_MARK_BOUNDED].radius = 1.4 * radius;
  glyphs[SX_MARK_BOUNDED].kind = room > 0.6 ? SX_GLYPH_BROKEN_RING : SX_GLYPH_RING;
  glyphs[SX_MARK_ERROR] = (SxGlyph){SX_GLYPH_CROSS,
                                    .colour = sx_colour_fade(theme->fault, MIN(2 * faint, 1)),
                                    .second_colour = room > 0.6 ? theme->paper : 0,
                                    .radius = 0.72 * radius + 0.4 * unit,
                                    .line_width = 0.36 * radius,
                                    .shift = 1.02 * radius};
  double halo = MAX(2.3 * radius, 3 * unit) + unit;
  glyphs[SX_MARK_SELECTED] = (SxGlyph){
      SX_GLYPH_DISC, .colour = theme->accent, .second_colour = sx_colour_fade(theme->accent, 0.22),
      .radius = halo, .line_width = MAX(0.26 * radius, 0.8 * unit)};
  glyphs[SX_MARK_LIT] =
      (SxGlyph){SX_GLYPH_DISC, .colour = theme->spotlight_edge, .second_colour = theme->spotlight,
                .radius = MAX(2.6 * radius, 11 * unit), .line_width = 1.3 * unit};
}

void sx_marks_for_frame(SxMarks *marks, const SxFrame *frame, const SxPlotStyle *style,
                        double unit) {
  const SxTheme *theme = sx_theme_get(style->theme);
  double size = CLAMP(0.84 * pow(find_spacing(frame, unit), 0.55), SMALLEST, LARGEST);
  size = round(size * 8) / 8; /* lets sprites be used again */
  make_glyphs(marks, theme, frame->result->data->n_classes, size * unit, MIN(size / ROOMY, 1),
              unit);
  marks->is_crowded = size < CROWDED;
  /* The halos of a large working set must not bury the picture. */
  if (sx_numbers_get(&frame->result->event.numbers, "size") > SX_MAX_EVENT_POINTS) {
    marks->glyphs[SX_MARK_LIT].radius = (2 * size + 1) * unit;
    marks->glyphs[SX_MARK_LIT].line_width = 0.7 * unit;
  }
  /* A few free vectors fix the margins of any number of points, and deserve to be seen. */
  if (size < 3 && frame->result->n_free <= 150)
    marks->glyphs[SX_MARK_FREE] = free_ring(theme, 3 * unit, 1);
}

void sx_marks_for_legend(SxMarks *marks, const SxTheme *theme, guint n_classes, double type_size) {
  make_glyphs(marks, theme, n_classes, 0.39 * type_size, 1, type_size / 14);
  marks->glyphs[SX_MARK_ERROR].shift = 0.26 * type_size;
  marks->glyphs[SX_MARK_FREE].radius = marks->glyphs[SX_MARK_BOUNDED].radius =
      marks->glyphs[SX_MARK_LIT].radius = 0.52 * type_size;
}

/* Those that can be read off the row without a search. */
static inline guint plain_traits(const SxResult *result, SxShow show, gsize row) {
  const SxDataset *data = result->data;
  guint traits = data->is_test[row] * SX_TRAIT_TEST;
  if (result->first_twin[row] != row)
    traits |= SX_TRAIT_TWIN |
              (data->labels[result->first_twin[row]] != data->labels[row]) * SX_TRAIT_RIVAL;
  if (result->support && show & SX_SHOW_SUPPORT)
    traits |= (result->support[row] == SX_SUPPORT_FREE) * SX_TRAIT_FREE |
              (result->support[row] == SX_SUPPORT_BOUNDED) * SX_TRAIT_BOUNDED;
  /* Before anything is learned, marking half the points would only hide them. */
  if (result->predicted && show & SX_SHOW_ERRORS &&
      !(result->notices & SX_NOTICE_FLAT && result->snapshot->steps == 0))
    traits |= (result->predicted[row] != data->labels[row]) * SX_TRAIT_ERROR;
  return traits;
}

/* For each row, whether it is lit or selected. The caller frees the array. */
static guint8 *find_highlights(const SxResult *result, const SxPlotStyle *style) {
  const SxDataset *data = result->data;
  guint8 *traits = g_new0(guint8, data->n_rows + 1);
  for (gsize row = 0, next = 0; row < data->n_rows && next < style->n_selected;) {
    if (data->ids[row] == style->selected[next])
      traits[row] = SX_TRAIT_SELECTED;
    if (data->ids[row] < style->selected[next])
      row++;
    else
      next++;
  }
  for (guint i = 0; result->event.id && i < result->event.n_points; i++)
    traits[MIN(sx_dataset_find(data, result->event.points[i]), data->n_rows)] |= SX_TRAIT_LIT;
  const SxSnapshot *machine =
      result->event.id ? sx_event_machine(&result->event, result->snapshot) : NULL;
  const double *working = machine ? sx_snapshot_array(machine, SX_WORKING) : NULL;
  for (gsize i = 0; working && i < machine->problem->points->count; i++)
    if (working[i] != 0)
      traits[sx_dataset_find(data, machine->problem->ids[i])] |= SX_TRAIT_LIT;
  return traits;
}

SxSpot *sx_spots_list(const SxFrame *frame, const SxPlotStyle *style, double reach, gsize *count) {
  const SxResult result = *frame->result;
  const Projection projection = projection_of(frame);
  const SxDataset *data = result.data;
  g_autofree guint8 *highlights = find_highlights(&result, style);
  gsize n_rows = data->n_rows, lifted = sx_dataset_find(data, style->lifted);
  gsize length = n_rows / STREAMS + 1, n_spots = 0;
  SxShow show = style->show;
  SxSpot *restrict spots = g_new(SxSpot, n_rows + 1);
  for (gsize first = 0; first < length; first++)
    for (gsize row = first; row < n_rows; row += length) {
      SxVertex at;
      if (project(&projection, row, reach, &at) && row != lifted)
        spots[n_spots++] =
            (SxSpot){(float)(projection.view.left + at.x), (float)(projection.view.top + at.y), row,
                     data->labels[row], plain_traits(&result, show, row) | highlights[row]};
    }
  *count = n_spots;
  return spots;
}

SxSpot sx_spot_of_row(const SxFrame *frame, const SxPlotStyle *style, gsize row, double x,
                      double y) {
  g_autofree guint8 *highlights = find_highlights(frame->result, style);
  return (SxSpot){(float)x, (float)y, row, frame->result->data->labels[row],
                  (plain_traits(frame->result, style->show, row) | highlights[row]) &
                      ~SX_TRAIT_RIVAL};
}
