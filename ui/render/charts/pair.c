/* One step of SMO in the plane of its two multipliers: their box, the line that keeps Σ y·α, the
 * step taken along it, and the part that the box cut off. */
#include "ui/render/charts/sheet.h"
#include "ui/text/number.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A box this many times larger than the step's own numbers is shown only near its corner. */
#define MOST_EMPTINESS 4
#define AIR 0.12

typedef struct {
  double i, j;
} Pair;

static Pair read_pair(const SxEvent *event, const char *name) {
  g_autofree char *of_i = g_strconcat(name, "_i", NULL), *of_j = g_strconcat(name, "_j", NULL);
  return (Pair){sx_numbers_get(&event->numbers, of_i), sx_numbers_get(&event->numbers, of_j)};
}

static gboolean applies(const SxChart *chart, const SxChartSubject *subject) {
  return sx_numbers_has(&subject->result->event.numbers, "wanted_i");
}

static SxVertex place(const SxSheet *sheet, Pair pair) {
  return (SxVertex){CLAMP(sx_viewport_to_column(&sheet->area, pair.i), -1e5, 1e5),
                    CLAMP(sx_viewport_to_line(&sheet->area, pair.j), -1e5, 1e5)};
}

static void trace(const SxSheet *sheet, Pair from, Pair to) {
  SxVertex start = place(sheet, from), end = place(sheet, to);
  cairo_move_to(sheet->cr, start.x, start.y);
  cairo_line_to(sheet->cr, end.x, end.y);
}

static void draw_box(const SxSheet *sheet, Pair bound) {
  SxVertex origin = place(sheet, (Pair){0}), corner = place(sheet, bound);
  cairo_rectangle(sheet->cr, origin.x, corner.y, corner.x - origin.x, origin.y - corner.y);
  sx_colour_use(sheet->cr, sx_colour_fade(sheet->theme->accent, 0.1));
  cairo_fill_preserve(sheet->cr);
  sx_sheet_stroke(sheet, sheet->theme->soft_ink, 1, FALSE);
}

static void draw_step(const SxSheet *sheet, const SxEvent *event, double reach) {
  const SxTheme *theme = sheet->theme;
  Pair old = read_pair(event, "old"), new = read_pair(event, "alpha"),
       wanted = read_pair(event, "wanted");
  Pair way = {copysign(1, wanted.i - old.i), copysign(1, wanted.j - old.j)};
  trace(sheet, (Pair){old.i - 2 * reach * way.i, old.j - 2 * reach * way.j},
        (Pair){old.i + 2 * reach * way.i, old.j + 2 * reach * way.j});
  sx_sheet_stroke(sheet, theme->soft_ink, 1, TRUE);

  double excess = MIN(fabs(wanted.i - new.i), 2 * reach);
  if (sx_numbers_get(&event->numbers, "clipped") != 0) {
    Pair beyond = {new.i + excess *way.i, new.j + excess *way.j};
    trace(sheet, new, beyond);
    sx_sheet_stroke(sheet, theme->fault, 2, FALSE);
    sx_sheet_dot(sheet, theme->fault, place(sheet, beyond).x, place(sheet, beyond).y, 3);
  }
  trace(sheet, old, new);
  sx_sheet_stroke(sheet, theme->accent, 3, FALSE);
  sx_sheet_dot(sheet, theme->soft_ink, place(sheet, old).x, place(sheet, old).y, 3.5);
  sx_sheet_dot(sheet, theme->accent, place(sheet, new).x, place(sheet, new).y, 5);
}

static char *name_of(const SxResult *result, guint member) {
  return g_strdup_printf("α(%u)",
                         (guint)sx_dataset_find(result->data, result->event.points[member]) + 1);
}

static void draw_words(const SxSheet *sheet, const SxResult *result, Pair bound, double reach) {
  const SxViewport *area = &sheet->area;
  const SxTheme *theme = sheet->theme;
  double bottom = area->top + area->height, gap = 3 * sheet->unit;
  g_autofree char *across = name_of(result, 0), *up = name_of(result, 1);
  g_autofree char *right = sx_text_number(MIN(bound.i, reach), 2),
                  *top = sx_text_number(MIN(bound.j, reach), 2);
  SxVertex origin = place(sheet, (Pair){0}),
           end = place(sheet, (Pair){MIN(bound.i, reach), MIN(bound.j, reach)});
  sx_sheet_write(sheet, "0", theme->soft_ink, origin.x, bottom + gap, 0.5, 0);
  sx_sheet_write(sheet, across, theme->ink, area->left + area->width / 2, bottom + gap, 0.5, 0);
  sx_sheet_write(sheet, up, theme->ink, area->left - gap, area->top + area->height / 2, 1, 0.5);
  if (bound.i > 0.75 * reach)
    sx_sheet_write(sheet, right, theme->soft_ink, end.x, bottom + gap, 0.5, 0);
  if (bound.j > 0.75 * reach)
    sx_sheet_write(sheet, top, theme->soft_ink, area->left - gap, end.y, 1, 0.5);

  const struct {
    const char *words;
    SxColour colour;
  } key[] = {{_("before"), theme->soft_ink},
             {_("after"), theme->accent},
             {_("cut off by the box"), theme->fault}};
  double x = area->left + area->width + 14 * sheet->unit, y = area->top + 14 * sheet->unit;
  for (guint i = 0; i < (sx_numbers_get(&result->event.numbers, "clipped") != 0 ? 3U : 2U); i++) {
    sx_sheet_dot(sheet, key[i].colour, x, y + 19 * sheet->unit * i, 3.5);
    sx_sheet_write(sheet, key[i].words, theme->soft_ink, x + 3 * gap, y + 19 * sheet->unit * i, 0,
                   0.5);
  }
  sx_sheet_write(sheet, _("- - keeps Σ y·α"), theme->soft_ink, x - gap, bottom - 14 * sheet->unit,
                 0, 0.5);
}

static void draw(const SxChart *chart, cairo_t *cr, const SxChartSubject *subject,
                 const SxPlotStyle *style) {
  const SxEvent *event = &subject->result->event;
  Pair bound = read_pair(event, "bound"), old = read_pair(event, "old"),
       new = read_pair(event, "alpha");
  double used = MAX(MAX(old.i, old.j), MAX(MAX(new.i, new.j), 1e-300)),
         reach = MAX(bound.i, bound.j);
  if (!(reach <= MOST_EMPTINESS * used))
    reach = 1.3 * used;

  SxSheet sheet = sx_sheet_new(cr, style);
  SxViewport *area = &sheet.area;
  area->width = area->height = MIN(area->width, area->height);
  area->bounds = (SxBounds){-AIR * reach, (1 + AIR) * reach, -AIR * reach, (1 + AIR) * reach};
  sx_sheet_title(&sheet, _("The pair’s box"));
  cairo_save(cr);
  cairo_rectangle(cr, area->left, area->top, area->width, area->height);
  cairo_clip(cr);
  draw_box(&sheet, (Pair){MIN(bound.i, 2 * reach), MIN(bound.j, 2 * reach)});
  draw_step(&sheet, event, reach);
  cairo_restore(cr);
  draw_words(&sheet, subject->result, bound, reach);
}

const SxChart sx_pair_chart = {"pair", 185, applies, draw};
