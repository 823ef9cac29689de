#include "ui/render/charts/course.h"

#include "ui/text/number.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define SMALLEST_POWER (-16)
#define HEADROOM 0.06
/* How far, in ranges of the first series, the second may stretch the scale. */
#define MOST_STRETCH 2

typedef struct {
  guint count;
  double steps[SX_MAX_SAMPLES + 1], values[SX_MAX_SAMPLES + 1];
} Series;

static void read_series(Series *series, const SxCourseChart *chart, guint index,
                        const SxCourse *course) {
  const char *figure = chart->series[index].figure;
  series->count = 0;
  for (guint i = 0; figure && course && i < course->n_samples; i++) {
    if (!sx_numbers_has(&course->samples[i].figures, figure))
      continue;
    double value = sx_numbers_get(&course->samples[i].figures, figure);
    series->steps[series->count] = (double)course->samples[i].step;
    series->values[series->count++] =
        chart->scale == SX_SCALE_OF_POWERS ? log10(MAX(value, pow(10, SMALLEST_POWER))) : value;
  }
}

static gboolean applies(const SxChart *chart, const SxChartSubject *subject) {
  Series series;
  read_series(&series, (const SxCourseChart *)chart, 0, subject->course);
  return series.count > 1;
}

static SxBounds find_bounds(const Series *both, const SxCourseChart *chart,
                            const SxCourse *course) {
  SxBounds bounds = {.x_max = (double)MAX(course->n_steps, 1)};
  double low = -INFINITY, high = INFINITY;
  for (const Series *series = both; series < both + 2; series++) {
    for (guint i = 0; i < series->count; i++) {
      bounds.y_min = MIN(bounds.y_min, MAX(series->values[i], low));
      bounds.y_max = MAX(bounds.y_max, MIN(series->values[i], high));
    }
    double reach = MOST_STRETCH * (bounds.y_max - bounds.y_min);
    low = bounds.y_min - reach;
    high = bounds.y_max + reach;
  }
  if (chart->scale == SX_SCALE_OF_POWERS)
    bounds.y_min = MIN(floor(bounds.y_min), -1);
  double range = bounds.y_max - bounds.y_min;
  bounds.y_max += range > 1e-300 ? HEADROOM * range : 1;
  return bounds;
}

/* Far outside the area, but within what Cairo's coordinates hold. */
static double line_of(const SxSheet *sheet, double value) {
  return CLAMP(sx_viewport_to_line(&sheet->area, value), -1e5, 1e5);
}

static void trace(const SxSheet *sheet, const Series *series) {
  for (guint i = 0; i < series->count; i++)
    cairo_line_to(sheet->cr, sx_viewport_to_column(&sheet->area, series->steps[i]),
                  line_of(sheet, series->values[i]));
}

static void stroke_series(const SxSheet *sheet, guint index) {
  sx_sheet_stroke(sheet, index == 0 ? sheet->theme->accent : sx_theme_class(sheet->theme, 1), 1.75,
                  FALSE);
}

static void draw_wash(const SxSheet *sheet, const Series *series) {
  const SxViewport *area = &sheet->area;
  trace(sheet, series);
  cairo_line_to(sheet->cr, sx_viewport_to_column(area, series->steps[series->count - 1]),
                line_of(sheet, 0));
  cairo_line_to(sheet->cr, sx_viewport_to_column(area, series->steps[0]), line_of(sheet, 0));
  sx_colour_use(sheet->cr, sx_colour_fade(sheet->theme->accent, 0.12));
  cairo_fill(sheet->cr);
}

static void draw_key(const SxSheet *sheet, const SxCourseChart *chart) {
  double x = sheet->area.left + sheet->area.width, y = 9 * sheet->unit;
  for (guint index = 2; index-- > 0;) {
    SxLabel name = sx_sheet_label(sheet, _(chart->series[index].name));
    sx_sheet_write(sheet, name.text, sheet->theme->soft_ink, x, y, 1, 0.5);
    x -= sx_label_measure(&name).width + 4 * sheet->unit;
    cairo_move_to(sheet->cr, x, y);
    cairo_rel_line_to(sheet->cr, -12 * sheet->unit, 0);
    stroke_series(sheet, index);
    x -= 20 * sheet->unit;
  }
}

/* The height of the drawn line, which joins the samples. */
static double value_at(const Series *series, double step) {
  guint next = 0;
  while (next + 1 < series->count && series->steps[next] < step)
    next++;
  if (next == 0 || series->steps[next] <= step)
    return series->values[next];
  double share = (series->steps[next] - step) / (series->steps[next] - series->steps[next - 1]);
  return series->values[next] + share * (series->values[next - 1] - series->values[next]);
}

static void draw_marker(const SxSheet *sheet, const Series *series, double step) {
  double x = sx_viewport_to_column(&sheet->area, step);
  sx_colour_use(sheet->cr, sx_colour_fade(sheet->theme->ink, 0.35));
  cairo_rectangle(sheet->cr, x - 0.5, sheet->area.top, 1, sheet->area.height);
  cairo_fill(sheet->cr);
  sx_sheet_dot(sheet, sheet->theme->ink, x, line_of(sheet, value_at(series, step)), 3.5);
}

static void draw(const SxChart *base, cairo_t *cr, const SxChartSubject *subject,
                 const SxPlotStyle *style) {
  const SxCourseChart *chart = (const SxCourseChart *)base;
  const SxCourse *course = subject->course;
  SxSheet sheet = sx_sheet_new(cr, style);
  Series series[2];
  for (guint index = 0; index < 2; index++)
    read_series(&series[index], chart, index, course);
  if (series[0].count == 0)
    return;
  sheet.area.bounds = find_bounds(series, chart, course);

  g_autofree char *count = sx_text_count(course->n_steps);
  g_autofree char *last = g_strconcat(count, course->is_complete ? "" : "…", NULL);
  sx_sheet_title(&sheet, _(chart->title));
  sx_sheet_axes(&sheet, chart->scale, (const char *[]){"0", C_("chart axis", "step"), last});
  if (series[1].count > 0)
    draw_key(&sheet, chart);
  else if (chart->scale != SX_SCALE_OF_POWERS)
    draw_wash(&sheet, &series[0]);

  cairo_save(cr);
  cairo_rectangle(cr, 0, sheet.area.top, style->width, sheet.area.height + 2 * sheet.unit);
  cairo_clip(cr);
  for (guint index = 2; index-- > 0;) {
    trace(&sheet, &series[index]);
    stroke_series(&sheet, index);
  }
  cairo_restore(cr);
  if (course->is_complete || subject->step <= course->n_steps)
    draw_marker(&sheet, &series[0], (double)MIN(subject->step, course->n_steps));
}

static guint64 step_at(const SxCourse *course, const SxPlotStyle *style, double column) {
  SxSheet sheet = sx_sheet_new(NULL, style);
  double share = sx_viewport_to_x(&sheet.area, column);
  return (guint64)round(CLAMP(share, 0, 1) * (double)course->n_steps);
}

#define ALONG_STEPS(id)                                                                            \
  { id, 125, applies, draw, step_at }

const SxCourseChart sx_dual_chart = {ALONG_STEPS("dual"), N_("Dual objective"),
                                     .series = {{SX_DUAL_OBJECTIVE}}};
const SxCourseChart sx_objectives_chart = {
    ALONG_STEPS("objectives"), N_("Objective"),
    .series = {{SX_DUAL_OBJECTIVE, N_("dual")}, {SX_PRIMAL_OBJECTIVE, N_("primal")}}};
const SxCourseChart sx_gap_chart = {
    ALONG_STEPS("gap"), N_("Relative duality gap"), SX_SCALE_OF_POWERS, {{SX_DUALITY_GAP}}};
const SxCourseChart sx_thresholds_chart = {
    ALONG_STEPS("thresholds"), N_("Thresholds for b"),
    .series = {{SX_THRESHOLD_UP, N_("at least")}, {SX_THRESHOLD_LOW, N_("at most")}}};
const SxCourseChart sx_loss_chart = {ALONG_STEPS("loss"), N_("Perceptron loss"),
                                     .series = {{SX_LOSS}}};
const SxCourseChart sx_errors_chart = {
    ALONG_STEPS("errors"), N_("Training errors"), SX_SCALE_OF_COUNTS, {{SX_ERRORS}}};
