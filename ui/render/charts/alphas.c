/* A bar for the α of each point. Where points outnumber pixels, a bar shows the largest of several.
 */
#include "ui/render/charts/sheet.h"
#include "ui/text/number.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define NARROWEST_BAR 1.5
#define WIDEST_BAR 18

static gboolean applies(const SxChart *chart, const SxChartSubject *subject) {
  return subject->result->alphas != NULL;
}

static gsize find_tallest(const double *alphas, gsize first, gsize end) {
  gsize tallest = first;
  for (gsize row = first + 1; row < end; row++)
    if (fabs(alphas[row]) > fabs(alphas[tallest]))
      tallest = row;
  return tallest;
}

static void light_step(const SxSheet *sheet, const SxResult *result) {
  const SxViewport *area = &sheet->area;
  double width = CLAMP(area->width / (double)result->data->n_rows, 5 * sheet->unit,
                       1.5 * WIDEST_BAR * sheet->unit);
  sx_colour_use(sheet->cr, sheet->theme->spotlight);
  for (guint i = 0; i < result->event.n_points; i++) {
    double row = (double)sx_dataset_find(result->data, result->event.points[i]);
    cairo_rectangle(sheet->cr, sx_viewport_to_column(area, row + 0.5) - width / 2, area->top, width,
                    area->height);
  }
  cairo_fill(sheet->cr);
}

static void draw(const SxChart *chart, cairo_t *cr, const SxChartSubject *subject,
                 const SxPlotStyle *style) {
  const SxResult *result = subject->result;
  gsize n_rows = result->data->n_rows;
  SxSheet sheet = sx_sheet_new(cr, style);
  SxViewport *area = &sheet.area;
  area->bounds = (SxBounds){.x_max = (double)n_rows};
  for (gsize row = 0; row < n_rows; row++) {
    area->bounds.y_min = MIN(area->bounds.y_min, result->alphas[row]);
    area->bounds.y_max = MAX(area->bounds.y_max, 1.06 * result->alphas[row]);
  }
  if (area->bounds.y_max - area->bounds.y_min < 1e-300)
    area->bounds.y_max = 1;

  g_autofree char *last = sx_text_count(n_rows);
  sx_sheet_title(&sheet, _("α of each point"));
  light_step(&sheet, result);
  sx_sheet_axes(&sheet, SX_SCALE_OF_NUMBERS,
                (const char *[]){"1", C_("chart axis", "point"), last});

  gsize n_bars = CLAMP((gsize)(area->width / NARROWEST_BAR), 1, n_rows);
  double pitch = area->width / (double)n_bars, zero = sx_viewport_to_line(area, 0);
  double width = CLAMP(0.75 * pitch, NARROWEST_BAR, WIDEST_BAR * sheet.unit);
  for (gsize bar = 0; bar < n_bars; bar++) {
    gsize row = find_tallest(result->alphas, bar * n_rows / n_bars, (bar + 1) * n_rows / n_bars);
    sx_colour_use(cr, sx_theme_class(sheet.theme, result->data->labels[row]));
    cairo_rectangle(cr, area->left + (bar + 0.5) * pitch - width / 2, zero, width,
                    sx_viewport_to_line(area, result->alphas[row]) - zero);
    cairo_fill(cr);
  }
}

const SxChart sx_alphas_chart = {"alphas", 125, applies, draw};
