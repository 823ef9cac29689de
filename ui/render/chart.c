#include "ui/render/chart.h"

#include "ui/render/label.h"
#include "ui/render/ticks.h"
#include "ui/text/number.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define TYPE_SIZE 11

typedef struct {
  const char *name;
  const char *title;
  gboolean is_count;
} Figure;

static const Figure figures[] = {
    {SX_DUAL_OBJECTIVE, N_("Dual objective")},
    {SX_ERRORS, N_("Training errors"), .is_count = TRUE},
};

typedef struct {
  cairo_t *cr;
  const SxPlotStyle *style;
  const SxTheme *theme;
  double unit;
  const Figure *figure;
  guint count;
  double steps[SX_MAX_SAMPLES + 1], values[SX_MAX_SAMPLES + 1];
  SxViewport area;
} Chart;

static const Figure *choose_figure(const SxCourse *course) {
  for (guint i = 0; course && i < G_N_ELEMENTS(figures); i++)
    for (guint sample = 0; sample < course->n_samples; sample++)
      if (sx_numbers_has(&course->samples[sample].figures, figures[i].name))
        return &figures[i];
  return NULL;
}

const char *sx_chart_title(const SxCourse *course) {
  const Figure *figure = choose_figure(course);
  return figure ? _(figure->title) : NULL;
}

static void read_samples(Chart *chart, const SxCourse *course) {
  SxBounds *bounds = &chart->area.bounds;
  *bounds = (SxBounds){.x_max = MAX(course->n_steps, 1)};
  for (guint i = 0; i < course->n_samples; i++) {
    const SxNumbers *numbers = &course->samples[i].figures;
    if (!sx_numbers_has(numbers, chart->figure->name))
      continue;
    double value = sx_numbers_get(numbers, chart->figure->name);
    chart->steps[chart->count] = (double)course->samples[i].step;
    chart->values[chart->count++] = value;
    bounds->y_min = MIN(bounds->y_min, value);
    bounds->y_max = MAX(bounds->y_max, value);
  }
  double range = bounds->y_max - bounds->y_min;
  bounds->y_max += range > 1e-300 ? 0.06 * range : 1;
}

static SxLabel small_label(const Chart *chart, const char *text) {
  return (SxLabel){text, chart->style->font, TYPE_SIZE * chart->unit};
}

/* Also moves the area's left edge, to make room for the labels. */
static void draw_scale(Chart *chart, const SxTicks *ticks) {
  SxViewport *area = &chart->area;
  g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < ticks->count; i++) {
    g_ptr_array_add(texts, sx_text_number(sx_ticks_value(ticks, i), 3));
    SxLabel label = small_label(chart, texts->pdata[i]);
    area->left = MAX(area->left, ceil(sx_label_measure(&label).width + 6 * chart->unit));
  }
  area->width = MAX(chart->style->width - area->left - 6 * chart->unit, 1);
  for (guint i = 0; i < ticks->count; i++) {
    double value = sx_ticks_value(ticks, i), y = round(sx_viewport_to_line(area, value));
    SxLabel label = small_label(chart, texts->pdata[i]);
    sx_label_draw(chart->cr, &label, chart->theme->soft_ink, area->left - 5 * chart->unit, y, 1,
                  0.5);
    sx_colour_use(chart->cr, value == 0 ? chart->theme->rule : chart->theme->grid);
    cairo_rectangle(chart->cr, area->left, y, area->width, 1);
    cairo_fill(chart->cr);
  }
}

static void draw_words(const Chart *chart, const SxCourse *course) {
  const SxViewport *area = &chart->area;
  SxColour ink = chart->theme->soft_ink;
  SxLabel title = small_label(chart, _(chart->figure->title));
  title.bold = TRUE;
  title.width = chart->style->width;
  sx_label_draw(chart->cr, &title, ink, 0, chart->unit, 0, 0);

  g_autofree char *count = sx_text_count(course->n_steps);
  g_autofree char *last = g_strconcat(count, course->is_complete ? "" : "…", NULL);
  const char *words[] = {"0", C_("chart axis", "step"), last};
  for (guint i = 0; i < G_N_ELEMENTS(words); i++) {
    SxLabel label = small_label(chart, words[i]);
    sx_label_draw(chart->cr, &label, ink, area->left + area->width * i / 2,
                  chart->style->height - chart->unit, i / 2.0, 1);
  }
}

static void draw_line(const Chart *chart) {
  cairo_t *cr = chart->cr;
  const SxViewport *area = &chart->area;
  for (guint i = 0; i < chart->count; i++)
    cairo_line_to(cr, sx_viewport_to_column(area, chart->steps[i]),
                  sx_viewport_to_line(area, chart->values[i]));
  sx_colour_use(cr, chart->theme->accent);
  cairo_set_line_width(cr, 1.75 * chart->unit * chart->theme->weight);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke_preserve(cr);

  double zero = sx_viewport_to_line(area, 0);
  cairo_line_to(cr, sx_viewport_to_column(area, chart->steps[chart->count - 1]), zero);
  cairo_line_to(cr, sx_viewport_to_column(area, chart->steps[0]), zero);
  sx_colour_use(cr, sx_colour_fade(chart->theme->accent, 0.12));
  cairo_fill(cr);
}

/* The height of the drawn line, which joins the samples. */
static double value_at(const Chart *chart, double step) {
  guint next = 0;
  while (next + 1 < chart->count && chart->steps[next] < step)
    next++;
  if (next == 0 || chart->steps[next] <= step)
    return chart->values[next];
  double share = (chart->steps[next] - step) / (chart->steps[next] - chart->steps[next - 1]);
  return chart->values[next] + share * (chart->values[next - 1] - chart->values[next]);
}

static void draw_marker(const Chart *chart, double step) {
  cairo_t *cr = chart->cr;
  const SxViewport *area = &chart->area;
  double x = sx_viewport_to_column(area, step);
  sx_colour_use(cr, sx_colour_fade(chart->theme->ink, 0.35));
  cairo_rectangle(cr, x - 0.5, area->top, 1, area->height);
  cairo_fill(cr);
  sx_colour_use(cr, chart->theme->ink);
  cairo_arc(cr, x, sx_viewport_to_line(area, value_at(chart, step)), 3.5 * chart->unit, 0,
            2 * G_PI);
  cairo_fill(cr);
}

void sx_chart_draw(cairo_t *cr, const SxCourse *course, guint64 step, const SxPlotStyle *style) {
  Chart chart = {cr, style, sx_theme_get(style->theme), sx_plot_unit(style), choose_figure(course)};
  if (!chart.figure)
    return;
  read_samples(&chart, course);
  SxViewport *area = &chart.area;
  area->top = round(22 * chart.unit);
  area->height = MAX(style->height - area->top - round(19 * chart.unit), 1);
  double gaps = MAX(area->height / (18 * chart.unit), 2.5);
  if (chart.figure->is_count)
    gaps = MIN(gaps, area->bounds.y_max);
  SxTicks ticks = sx_ticks_choose(area->bounds.y_min, area->bounds.y_max, gaps);

  cairo_save(cr);
  cairo_new_path(cr);
  draw_scale(&chart, &ticks);
  draw_words(&chart, course);
  draw_line(&chart);
  draw_marker(&chart, (double)MIN(step, course->n_steps));
  cairo_restore(cr);
}
