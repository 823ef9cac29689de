#include "ui/render/layout.h"

#include <math.h>

/* In units. */
#define LEFT 70
#define RIGHT 18
#define BELOW 48
#define BARE_TOP 14
#define LEGEND 46
#define TALL_LEGEND 60
#define NARROW 640
#define CAPTION 20

SxLayout sx_layout_for(const SxPlotStyle *style) {
  double unit = sx_plot_unit(style);
  double fit = MIN(style->width / (600 * unit), style->height / (420 * unit));
  unit *= CLAMP(round(fit * 16) / 16, 0.75, 1);

  double top = BARE_TOP;
  if (style->show & SX_SHOW_LEGEND)
    top = style->width < NARROW * unit ? TALL_LEGEND : LEGEND;
  top = round(top * unit);
  double left = round(LEFT * unit), right = style->width - round(RIGHT * unit);
  double caption = style->interactive ? 0 : round(CAPTION * unit);
  double bottom = style->height - round(BELOW * unit) - caption;
  double indent = style->width < NARROW * unit ? round(10 * unit) : left;
  return (SxLayout){
      .unit = unit,
      .plot = {left, top, MAX(right - left, 1), MAX(bottom - top, 1)},
      .legend = {indent, 4 * unit, MAX(right - indent, 1), top - 9 * unit},
      .caption = {indent, style->height - caption, MAX(right - indent, 1), caption},
  };
}
