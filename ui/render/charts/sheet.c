#include "ui/render/charts/sheet.h"

#include "ui/render/ticks.h"
#include "ui/text/number.h"

#include <math.h>

/* In units. The side is fixed, so that charts above one another share their step axis. */
#define TYPE_SIZE 11.5
#define SIDE 46
#define TOP 24
#define BOTTOM 19
#define END 6
#define RULE_SPACING 18

SxSheet sx_sheet_new(cairo_t *cr, const SxPlotStyle *style) {
  double unit = sx_plot_unit(style);
  SxViewport area = {{0, 1, 0, 1},
                     round(SIDE * unit),
                     round(TOP * unit),
                     MAX(style->width - round((SIDE + END) * unit), 1),
                     MAX(style->height - round((TOP + BOTTOM) * unit), 1)};
  return (SxSheet){cr, style, sx_theme_get(style->theme), unit, area};
}

SxLabel sx_sheet_label(const SxSheet *sheet, const char *text) {
  return (SxLabel){text, sheet->style->font, TYPE_SIZE * sheet->unit};
}

void sx_sheet_write(const SxSheet *sheet, const char *text, SxColour colour, double x, double y,
                    double across, double down) {
  SxLabel label = sx_sheet_label(sheet, text);
  sx_label_draw(sheet->cr, &label, colour, x, y, across, down);
  cairo_new_path(sheet->cr);
}

double sx_sheet_title(const SxSheet *sheet, const char *title) {
  SxLabel label = sx_sheet_label(sheet, title);
  label.bold = TRUE;
  label.width = sheet->style->width;
  sx_label_draw(sheet->cr, &label, sheet->theme->ink, 0, sheet->unit, 0, 0);
  cairo_new_path(sheet->cr);
  return sx_label_measure(&label).width;
}

void sx_sheet_axes(const SxSheet *sheet, SxSheetScale scale, const char *const words[3]) {
  const SxViewport *area = &sheet->area;
  double gaps = MAX(area->height / (RULE_SPACING * sheet->unit), 2.5);
  if (scale != SX_SCALE_OF_NUMBERS)
    gaps = MIN(gaps, area->bounds.y_max - area->bounds.y_min);
  SxTicks ticks = sx_ticks_choose(area->bounds.y_min, area->bounds.y_max, gaps);
  for (guint i = 0; i < ticks.count; i++) {
    double value = sx_ticks_value(&ticks, i), y = round(sx_viewport_to_line(area, value));
    g_autofree char *text = sx_text_number(scale == SX_SCALE_OF_POWERS ? pow(10, value) : value, 3);
    sx_sheet_write(sheet, text, sheet->theme->soft_ink, area->left - 4 * sheet->unit, y, 1, 0.5);
    sx_colour_use(sheet->cr, value == 0 ? sheet->theme->rule : sheet->theme->grid);
    cairo_rectangle(sheet->cr, area->left, y, area->width, 1);
    cairo_fill(sheet->cr);
  }
  for (guint i = 0; i < 3; i++)
    sx_sheet_write(sheet, words[i], sheet->theme->soft_ink, area->left + area->width * i / 2,
                   sheet->style->height - sheet->unit, i / 2.0, 1);
}

void sx_sheet_stroke(const SxSheet *sheet, SxColour colour, double width, gboolean dashed) {
  sx_colour_use(sheet->cr, colour);
  cairo_set_line_width(sheet->cr, width * sheet->unit * sheet->theme->weight);
  cairo_set_line_join(sheet->cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_dash(sheet->cr, (double[]){4 * sheet->unit, 3 * sheet->unit}, dashed ? 2 : 0, 0);
  cairo_stroke(sheet->cr);
}

void sx_sheet_dot(const SxSheet *sheet, SxColour colour, double x, double y, double radius) {
  sx_colour_use(sheet->cr, colour);
  cairo_arc(sheet->cr, x, y, radius * sheet->unit, 0, 2 * G_PI);
  cairo_fill(sheet->cr);
}
