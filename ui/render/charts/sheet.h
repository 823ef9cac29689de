/* What charts share: type, lines, a title and a scale. */
#pragma once

#include "ui/render/charts/chart.h"
#include "ui/render/label.h"

typedef struct {
  cairo_t *cr;
  const SxPlotStyle *style;
  const SxTheme *theme;
  double unit;
  SxViewport area; /* between the title and the axis's words; the chart sets its bounds */
} SxSheet;

/* `cr` may be NULL, for the geometry alone. */
SxSheet sx_sheet_new(cairo_t *cr, const SxPlotStyle *style);

SxLabel sx_sheet_label(const SxSheet *sheet, const char *text);

/* Placed as by sx_label_draw(). */
void sx_sheet_write(const SxSheet *sheet, const char *text, SxColour colour, double x, double y,
                    double across, double down);

/* Returns where the title ends. */
double sx_sheet_title(const SxSheet *sheet, const char *title);

typedef enum {
  SX_SCALE_OF_NUMBERS,
  SX_SCALE_OF_COUNTS,
  SX_SCALE_OF_POWERS, /* the bounds are exponents of ten */
} SxSheetScale;

/* Rules and their values up the side, and three words along the bottom. */
void sx_sheet_axes(const SxSheet *sheet, SxSheetScale scale, const char *const words[3]);

/* Strokes the current path. */
void sx_sheet_stroke(const SxSheet *sheet, SxColour colour, double width, gboolean dashed);

void sx_sheet_dot(const SxSheet *sheet, SxColour colour, double x, double y, double radius);
