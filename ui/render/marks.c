#include "ui/render/marks.h"

#include <math.h>

/* Radii, in units. */
#define LARGEST 7
#define ROOMY 4
#define CROWDED 3.6
#define SMALLEST 1
/* Rows that are looked at to judge the density. */
#define SAMPLE 4096
/* Rows are drawn from this many places in turn, so that a file sorted by class hides no class. */
#define STREAMS 8

static gboolean is_in_view(const SxViewport *view, double x, double y, double reach) {
  return (x >= view->left - reach) & (x <= view->left + view->width + reach) &
         (y >= view->top - reach) & (y <= view->top + view->height + reach);
}

/* The typical distance between neighbours, in pixels. It comes from the cloud's spread, which
 * changes smoothly under a drag or a zoom, and from the count in view, which an outlier cannot
 * fool. */
static double find_spacing(const SxFrame *frame, double unit) {
  const SxDataset *data = frame->result->data;
  const SxViewport *view = &frame->viewport;
  double count = 0, in_view = 0, means[2] = {0}, squares[2] = {0};
  for (gsize row = 0; row < data->n_rows; row += data->n_rows / SAMPLE | 1) {
    double at[] = {sx_viewport_to_column(view, sx_dataset_feature(data, 0)[row]),
                   sx_viewport_to_line(view, sx_dataset_feature(data, 1)[row])};
    in_view += is_in_view(view, at[0], at[1], 0);
    count++;
    for (guint axis = 0; axis < 2; axis++) {
      double place = CLAMP(at[axis], -1e15, 1e15), away = place - means[axis];
      means[axis] += away / count;
      squares[axis] += away * (place - means[axis]);
    }
  }
  if (count == 0)
    return INFINITY;
  double cloud = 4 * G_PI;
  for (guint axis = 0; axis < 2; axis++)
    cloud *= MAX(sqrt(squares[axis] / count), 40 * unit);
  return sqrt(MIN(cloud, view->width * view->height * count / in_view) / (double)data->n_rows);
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
    glyphs[SX_MAX_CLASSES + label] = sx_glyph_for_class(theme, label, radius, TRUE);
    if (room < 0.5) {
      glyphs[label].line_width = 0;
      glyphs[label].colour = sx_colour_fade(glyphs[label].colour, 0.3 + room);
    }
  }
  double faint = MIN(pow(room, 1.4) * theme->weight, 1);
  glyphs[SX_MARK_FREE] = free_ring(theme, radius, MIN(2 * faint, 1));
  glyphs[SX_MARK_BOUNDED] = free_ring(theme, radius, 0.85 * faint);
  glyphs[SX_MARK_BOUNDED].line_width *= 0.68;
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
  double size = CLAMP(0.78 * pow(find_spacing(frame, unit) / unit, 0.54), SMALLEST, LARGEST);
  size = round(size * 8) / 8; /* lets sprites be used again */
  make_glyphs(marks, theme, frame->result->data->n_classes, size * unit, MIN(size / ROOMY, 1),
              unit);
  marks->is_crowded = size < CROWDED;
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
  guint traits =
      data->is_test[row] * SX_TRAIT_TEST | (result->first_twin[row] != row) * SX_TRAIT_TWIN;
  if (result->support && show & SX_SHOW_SUPPORT)
    traits |= (result->support[row] == SX_SUPPORT_FREE) * SX_TRAIT_FREE |
              (result->support[row] == SX_SUPPORT_BOUNDED) * SX_TRAIT_BOUNDED;
  if (result->predicted && show & SX_SHOW_ERRORS)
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
  return traits;
}

SxSpot *sx_spots_list(const SxFrame *frame, const SxPlotStyle *style, double reach, gsize *count) {
  const SxResult result = *frame->result;
  const SxViewport view = frame->viewport;
  const SxDataset *data = result.data;
  const double *xs = sx_dataset_feature(data, 0), *ys = sx_dataset_feature(data, 1);
  g_autofree guint8 *highlights = find_highlights(&result, style);
  gsize n_rows = data->n_rows, lifted = sx_dataset_find(data, style->lifted);
  gsize length = n_rows / STREAMS + 1, n_spots = 0;
  double x_gain = view.width / (view.bounds.x_max - view.bounds.x_min);
  double y_gain = view.height / (view.bounds.y_max - view.bounds.y_min);
  SxShow show = style->show;
  SxSpot *restrict spots = g_new(SxSpot, n_rows + 1);
  for (gsize first = 0; first < length; first++)
    for (gsize row = first; row < n_rows; row += length) {
      double x = view.left + (xs[row] - view.bounds.x_min) * x_gain;
      double y = view.top + (view.bounds.y_max - ys[row]) * y_gain;
      if (is_in_view(&view, x, y, reach) && row != lifted)
        spots[n_spots++] = (SxSpot){(float)x, (float)y, row, data->labels[row],
                                    plain_traits(&result, show, row) | highlights[row]};
    }
  *count = n_spots;
  return spots;
}

SxSpot sx_spot_of_row(const SxFrame *frame, const SxPlotStyle *style, gsize row, double x,
                      double y) {
  g_autofree guint8 *highlights = find_highlights(frame->result, style);
  return (SxSpot){(float)x, (float)y, row, frame->result->data->labels[row],
                  plain_traits(frame->result, style->show, row) | highlights[row]};
}
