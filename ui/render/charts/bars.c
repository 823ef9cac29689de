/* A bar for each point. Where points outnumber pixels, a bar shows the largest of several. */
#include "ui/render/charts/sheet.h"
#include "ui/text/number.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define NARROWEST_BAR 1.5
#define WIDEST_BAR 18

static gsize find_tallest(const double *values, gsize first, gsize end) {
  gsize tallest = first;
  for (gsize row = first + 1; row < end; row++)
    if (fabs(values[row]) > fabs(values[tallest]))
      tallest = row;
  return tallest;
}

static void light_step(const SxSheet *sheet, const SxResult *result) {
  const SxViewport *area = &sheet->area;
  double width = CLAMP(area->width / (double)result->data->n_rows, 11 * sheet->unit,
                       1.5 * WIDEST_BAR * sheet->unit);
  sx_colour_use(sheet->cr, sx_colour_fade(sheet->theme->spotlight, 0.35));
  for (guint i = 0; i < result->event.n_points; i++) {
    double row = (double)sx_dataset_find(result->data, result->event.points[i]);
    cairo_rectangle(sheet->cr, sx_viewport_to_column(area, row + 0.5) - width / 2, area->top, width,
                    area->height);
  }
  cairo_fill(sheet->cr);
}

static void draw_bars(cairo_t *cr, const SxResult *result, const double *values, const char *title,
                      const SxPlotStyle *style) {
  gsize n_rows = result->data->n_rows;
  SxSheet sheet = sx_sheet_new(cr, style);
  SxViewport *area = &sheet.area;
  area->bounds = (SxBounds){.x_max = (double)n_rows};
  for (gsize row = 0; row < n_rows; row++) {
    area->bounds.y_min = MIN(area->bounds.y_min, values[row]);
    area->bounds.y_max = MAX(area->bounds.y_max, 1.06 * values[row]);
  }
  if (area->bounds.y_max - area->bounds.y_min < 1e-300)
    area->bounds.y_max = 1;

  g_autofree char *last = sx_text_count(n_rows);
  sx_sheet_title(&sheet, title);
  light_step(&sheet, result);
  sx_sheet_axes(&sheet, SX_SCALE_OF_NUMBERS,
                (const char *[]){"1", C_("chart axis", "point"), last});

  gsize n_bars = CLAMP((gsize)(area->width / NARROWEST_BAR), 1, n_rows);
  double pitch = area->width / (double)n_bars, zero = sx_viewport_to_line(area, 0);
  double width = CLAMP(0.75 * pitch, NARROWEST_BAR, WIDEST_BAR * sheet.unit);
  for (gsize bar = 0; bar < n_bars; bar++) {
    gsize row = find_tallest(values, bar * n_rows / n_bars, (bar + 1) * n_rows / n_bars);
    sx_colour_use(cr, sx_theme_class(sheet.theme, result->data->labels[row]));
    cairo_rectangle(cr, area->left + (bar + 0.5) * pitch - width / 2, zero, width,
                    sx_viewport_to_line(area, values[row]) - zero);
    cairo_fill(cr);
  }
}

static gboolean has_alphas(const SxChart *chart, const SxChartSubject *subject) {
  return subject->result->alphas != NULL;
}

static void draw_alphas(const SxChart *chart, cairo_t *cr, const SxChartSubject *subject,
                        const SxPlotStyle *style) {
  draw_bars(cr, subject->result, subject->result->alphas, _("α of each point"), style);
}

static gboolean has_candidates(const SxChart *chart, const SxChartSubject *subject) {
  return subject->result->event.id && sx_snapshot_array(subject->result->snapshot, SX_CANDIDATES);
}

static void draw_candidates(const SxChart *chart, cairo_t *cr, const SxChartSubject *subject,
                            const SxPlotStyle *style) {
  const SxResult *result = subject->result;
  const double *scores = sx_snapshot_array(result->snapshot, SX_CANDIDATES);
  g_autofree double *by_row = g_new0(double, result->data->n_rows);
  for (gsize row = 0; row < result->data->n_rows; row++)
    by_row[row] = result->data->is_test[row] ? 0 : *scores++;
  g_autofree char *title =
      g_strdup_printf(_("Candidates to pair with point %u: ΔE²/κ"),
                      (guint)sx_dataset_find(result->data, result->event.points[0]) + 1);
  draw_bars(cr, result, by_row, title, style);
}

const SxChart sx_alphas_chart = {"alphas", 125, has_alphas, draw_alphas};
const SxChart sx_candidates_chart = {"candidates", 125, has_candidates, draw_candidates};
