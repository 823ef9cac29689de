/* The strip above the plot. It tries ever tighter settings until all entries fit, and as a last
 * resort counts the classes that it has no room to name. */
#include "ui/render/layers/layers.h"
#include "ui/text/number.h"

#include <glib/gi18n-lib.h>
#include <math.h>

typedef enum {
  SYMBOL_NONE,
  SYMBOL_GLYPH,
  SYMBOL_LINE,
  SYMBOL_ARROW,
  SYMBOL_COUNT,
  SYMBOL_OVERLAY,
  SYMBOL_SIZES,
  SYMBOL_OPACITIES,
} Symbol;

typedef enum {
  WORDS_FULL,
  WORDS_SHORT, /* but for the support vector, which the abbreviation beside it leans on */
  WORDS_SHORTEST,
} Wording;

typedef struct {
  Symbol symbol;
  guint glyph;
  SxPen pen;
  const char *name;   /* may be cut short */
  const char *brief;  /* of a mark, for a narrow strip */
  const char *suffix; /* of a class: its sign */
  const SxOverlay *overlay;
  double x, row;
} Entry;

#define MOST_ENTRIES (SX_MAX_CLASSES + SX_MOST_ROLES + 14)

typedef struct {
  double type; /* in units */
  Wording wording;
  double name_room; /* for a class, in ems */
  double spacing;   /* between entries, in ems */
} Setting;

typedef struct {
  const SxDrawing *canvas;
  GStringChunk *texts;
  Entry entries[MOST_ENTRIES];
  guint n_entries, n_classes;
  guint n_reserved; /* the last entries only hold room */
  const Setting *setting;
  guint n_rows;
} Legend;

#define ROOMY_SETTINGS 5
static const Setting settings[] = {
    {14, WORDS_FULL, 18, 1.35},     {13, WORDS_FULL, 14, 1.1},  {14, WORDS_SHORT, 12, 1.2},
    {13, WORDS_SHORT, 12, 1},       {12, WORDS_SHORT, 9, 0.85}, {12, WORDS_SHORTEST, 9, 0.9},
    {10.5, WORDS_SHORTEST, 7, 0.6},
};

static const char *keep(Legend *legend, char *owned) {
  const char *kept = g_string_chunk_insert(legend->texts, owned);
  g_free(owned);
  return kept;
}

static gboolean names_are_signs(const SxResult *result) {
  for (guint side = 0; side < 2; side++) {
    double number;
    if (!sx_class_name_as_number(result->data->class_names[result->model->labels[side]], &number) ||
        number != (side ? 1 : -1))
      return FALSE;
  }
  return TRUE;
}

static void add_classes(Legend *legend) {
  const SxResult *result = legend->canvas->result;
  for (guint label = 0; label < result->data->n_classes; label++) {
    if (!(legend->canvas->drawn.classes >> label & 1))
      continue;
    Entry entry = {SYMBOL_GLYPH, label, .name = result->data->class_names[label]};
    int sign = sx_result_sign(result, label);
    if (sign != 0 && names_are_signs(result))
      entry.name = sign > 0 ? "+1" : "−1";
    else if (sign != 0)
      entry.suffix = sign > 0 ? " (+1)" : " (−1)";
    legend->entries[legend->n_entries++] = entry;
  }
  legend->n_classes = legend->n_entries;
}

/* In a moving picture, room is kept for marks that come and go, or the wording would flicker. */
static gboolean may_appear(const SxDrawing *canvas, guint glyph) {
  const SxResult *result = canvas->result;
  if (!result->model || !(canvas->style->interactive || result->event.id))
    return FALSE;
  if (glyph == SX_MARK_BOUNDED && result->notices & SX_NOTICE_SQUARED_SLACK)
    return FALSE;
  if (glyph == SX_MARK_BOUNDED && result->notices & SX_NOTICE_HARD_MARGIN)
    return FALSE;
  if (glyph == SX_MARK_FREE || glyph == SX_MARK_BOUNDED)
    return result->support && sx_drawing_shows(canvas, SX_SHOW_SUPPORT);
  return glyph == SX_MARK_ERROR && sx_drawing_shows(canvas, SX_SHOW_ERRORS);
}

static void add_worded(Legend *legend, Symbol symbol, SxLegendWords words,
                       const SxOverlay *overlay) {
  legend->entries[legend->n_entries++] =
      (Entry){symbol, .name = _(words.name), _(words.brief), .overlay = overlay};
}

static void add_learners_marks(Legend *legend) {
  const SxDrawn *drawn = &legend->canvas->drawn;
  const SxSnapshot *snapshot = legend->canvas->result->snapshot;
  for (guint i = 0; i < drawn->n_overlays; i++)
    add_worded(legend, SYMBOL_OVERLAY, drawn->overlays[i]->role->words, drawn->overlays[i]);
  if (drawn->sizes)
    add_worded(legend, SYMBOL_SIZES, snapshot->sizes->words, NULL);
  if (drawn->opacities)
    add_worded(legend, SYMBOL_OPACITIES, snapshot->opacities->words, NULL);
}

static void add_marks(Legend *legend) {
  const SxDrawing *canvas = legend->canvas;
  const SxDrawn *drawn = &canvas->drawn;
  const SxField *field = canvas->frame->field;
  g_autofree char *level = sx_text_number(field ? field->margin : 0, 3);
  gboolean has_own_bounds = (canvas->result->notices & SX_NOTICE_OWN_BOUNDS) != 0;
  gboolean has_residuals = (canvas->result->notices & SX_NOTICE_RESIDUALS) != 0;
  const struct {
    guint is_drawn;
    Entry entry;
  } marks[] = {
      {drawn->boundary,
       {SYMBOL_LINE, 0, sx_boundary_pen(canvas), field ? _("boundary, f = 0") : _("boundary"),
        _("boundary")}},
      {drawn->margins,
       {SYMBOL_LINE, 0, sx_margin_pen(canvas),
        keep(legend, g_strdup_printf(_("margin, f = ±%s"), level)), _("margin")}},
      {drawn->normal, {SYMBOL_ARROW, .name = _("direction of w"), "w"}},
      {drawn->traits & SX_TRAIT_TEST,
       {SYMBOL_GLYPH, SX_MARK_TEST, .name = _("test point"), _("test")}},
      /* Translators: SV is short for support vector. */
      {drawn->traits & SX_TRAIT_FREE,
       {SYMBOL_GLYPH, SX_MARK_FREE, .name = _("support vector"), _("SV")}},
      {drawn->traits & SX_TRAIT_BOUNDED,
       {SYMBOL_GLYPH, SX_MARK_BOUNDED,
        .name = has_own_bounds ? _("support vector, α at its bound") : _("support vector, α = C"),
        has_own_bounds ? _("SV at bound") : _("SV at C")}},
      {drawn->traits & SX_TRAIT_ERROR,
       {SYMBOL_GLYPH, SX_MARK_ERROR, .name = _("misclassified"), _("error")}},
      {drawn->slack,
       {SYMBOL_LINE, 0, sx_slack_pen(canvas), has_residuals ? _("residual e") : _("slack ξ"),
        has_residuals ? _("residual") : _("slack")}},
      {drawn->counts, {SYMBOL_COUNT, .name = _("points at one place"), _("coincident")}},
      {drawn->traits & SX_TRAIT_LIT,
       {SYMBOL_GLYPH, SX_MARK_LIT, .name = _("this step"), _("step")}},
  };
  for (guint i = 0; i < G_N_ELEMENTS(marks); i++)
    if (marks[i].is_drawn)
      legend->entries[legend->n_entries++] = marks[i].entry;
  add_learners_marks(legend);
  for (guint i = 0; i < G_N_ELEMENTS(marks); i++)
    if (!marks[i].is_drawn && may_appear(canvas, marks[i].entry.glyph)) {
      legend->entries[legend->n_entries++] = marks[i].entry;
      legend->n_reserved++;
    }
}

static double em_of(const Legend *legend) {
  return legend->setting->type * legend->canvas->unit;
}

static double row_height(const Legend *legend) {
  return 1.36 * em_of(legend);
}

static SxLabel label_of(const Legend *legend, const char *text) {
  return sx_drawing_label(legend->canvas, text, legend->setting->type);
}

static SxLabel name_of(const Legend *legend, const Entry *entry) {
  Wording from = entry->glyph == SX_MARK_FREE ? WORDS_SHORTEST : WORDS_SHORT;
  SxLabel label = label_of(legend, entry->brief && legend->setting->wording >= from ? entry->brief
                                                                                    : entry->name);
  if (!entry->brief)
    label.width = legend->setting->name_room * em_of(legend);
  return label;
}

static double symbol_width(const Legend *legend, const Entry *entry) {
  static const double ems[] = {
      [SYMBOL_GLYPH] = 0.95,    [SYMBOL_LINE] = 1.55,    [SYMBOL_ARROW] = 1.45,
      [SYMBOL_COUNT] = 1.45,    [SYMBOL_OVERLAY] = 1.45, [SYMBOL_SIZES] = 1.55,
      [SYMBOL_OPACITIES] = 1.55};
  return (entry->glyph >= SX_MARK_FREE ? 1.2 : ems[entry->symbol]) * em_of(legend);
}

static double name_start(const Legend *legend, const Entry *entry) {
  return entry->symbol == SYMBOL_NONE ? 0 : symbol_width(legend, entry) + 0.36 * em_of(legend);
}

static double entry_width(const Legend *legend, const Entry *entry) {
  SxLabel name = name_of(legend, entry), suffix = label_of(legend, entry->suffix);
  return name_start(legend, entry) + sx_label_measure(&name).width +
         (entry->suffix ? sx_label_measure(&suffix).width : 0);
}

/* Returns whether everything fits. The entry at `break_at` starts a row. */
static gboolean flow(Legend *legend, guint break_at) {
  cairo_rectangle_t box = legend->canvas->layout.legend;
  double x = 0;
  legend->n_rows = 1;
  for (guint i = 0; i < legend->n_entries; i++) {
    Entry *entry = &legend->entries[i];
    double width = entry_width(legend, entry);
    if (x > 0 && (x + width > box.width || i == break_at)) {
      legend->n_rows++;
      x = 0;
    }
    entry->x = x;
    entry->row = legend->n_rows - 1;
    x += width + legend->setting->spacing * em_of(legend);
  }
  return legend->n_rows * row_height(legend) <= box.height;
}

static gboolean fits(Legend *legend) {
  gboolean fitted = flow(legend, 0);
  /* Where there are several rows anyway, classes and marks each get their own if they can. */
  return fitted && (legend->n_rows == 1 || flow(legend, legend->n_classes) || flow(legend, 0));
}

static void arrange(Legend *legend) {
  /* One row is calmest, even at the price of short words. */
  for (guint i = 0; i < ROOMY_SETTINGS; i++) {
    legend->setting = &settings[i];
    if (fits(legend) && legend->n_rows == 1)
      return;
  }
  for (guint i = 0; i < G_N_ELEMENTS(settings); i++) {
    legend->setting = &settings[i];
    if (fits(legend))
      return;
  }
  for (guint hidden = 2; legend->n_classes > 2; hidden++) {
    Entry *last = &legend->entries[--legend->n_classes];
    memmove(last, last + 1, (--legend->n_entries - legend->n_classes) * sizeof *last);
    char *more =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "and %u more", "and %u more", hidden), hidden);
    last[-1] = (Entry){.name = keep(legend, more)};
    if (fits(legend))
      return;
  }
}

/* A grey point stands for one of any class. */
static void draw_glyph(const SxDrawing *canvas, const SxMarks *marks, guint index, double x,
                       double y) {
  SxGlyph glyph = marks->glyphs[index];
  if (index == SX_MARK_TEST)
    glyph.colour = canvas->theme->soft_ink;
  if (index >= SX_MARK_FREE) {
    SxGlyph point = sx_glyph_for_class(
        canvas->theme, 0, (index == SX_MARK_ERROR ? 0.85 : 0.55) * marks->radius, FALSE);
    point.colour = sx_colour_mix(canvas->theme->paper, canvas->theme->ink, 0.45);
    sx_glyph_draw(canvas->cr, &point, x, y);
  }
  sx_glyph_draw(canvas->cr, &glyph, x, y);
}

/* Two grey points, from the scale's low end and its high end. */
static void draw_scale(const SxDrawing *canvas, gboolean of_sizes, double x, double y,
                       double width) {
  SxGlyph low = sx_glyph_for_class(canvas->theme, 0, (of_sizes ? 0.12 : 0.21) * width, FALSE);
  SxGlyph high = sx_glyph_for_class(canvas->theme, 0, (of_sizes ? 0.3 : 0.21) * width, FALSE);
  high.colour = canvas->theme->soft_ink;
  low.colour = sx_colour_fade(high.colour, of_sizes ? 1 : 0.3);
  sx_glyph_draw(canvas->cr, &low, x + low.radius, y);
  sx_glyph_draw(canvas->cr, &high, x + width - high.radius, y);
}

static void draw_symbol(const Legend *legend, const SxMarks *marks, const Entry *entry, double x,
                        double y) {
  const SxDrawing *canvas = legend->canvas;
  cairo_t *cr = canvas->cr;
  double width = symbol_width(legend, entry);
  if (entry->symbol == SYMBOL_GLYPH) {
    draw_glyph(canvas, marks, entry->glyph, x + width / 2, y);
  } else if (entry->symbol == SYMBOL_LINE) {
    SxPen pen = entry->pen;
    double length = width - pen.width;
    pen.dash = 0.36 * length;
    pen.gap = pen.gap > 0 ? 0.28 * length : 0;
    cairo_save(cr);
    sx_pen_use(cr, &pen);
    cairo_move_to(cr, x + pen.width / 2, y);
    cairo_rel_line_to(cr, length, 0);
    cairo_stroke(cr);
    cairo_restore(cr);
  } else if (entry->symbol == SYMBOL_ARROW) {
    sx_draw_arrow(canvas, (SxVertex){x, y}, (SxVertex){x + width, y}, 0.66 * em_of(legend));
  } else if (entry->symbol == SYMBOL_OVERLAY) {
    sx_draw_overlay_sample(canvas, entry->overlay, (SxVertex){x, y}, width);
  } else if (entry->symbol == SYMBOL_SIZES || entry->symbol == SYMBOL_OPACITIES) {
    draw_scale(canvas, entry->symbol == SYMBOL_SIZES, x, y, width);
  } else if (entry->symbol == SYMBOL_COUNT) {
    SxLabel label = sx_drawing_label(canvas, "×n", 0.9 * legend->setting->type);
    label.bold = TRUE;
    sx_label_draw(cr, &label, canvas->theme->ink, x + width / 2, y, 0.5, 0.54);
  }
}

static void draw_entries(const Legend *legend) {
  const SxDrawing *canvas = legend->canvas;
  cairo_rectangle_t box = canvas->layout.legend;
  SxMarks marks;
  sx_marks_for_legend(&marks, canvas->theme, canvas->result->data->n_classes, em_of(legend));
  double spare = MAX(box.height - legend->n_rows * row_height(legend), 0);
  double top = box.y + spare - MIN(spare / 2, 5 * canvas->unit);
  for (guint i = 0; i < legend->n_entries - legend->n_reserved; i++) {
    const Entry *entry = &legend->entries[i];
    double x = box.x + entry->x, y = round(top + (entry->row + 0.5) * row_height(legend));
    if (y > box.y + box.height)
      break;
    draw_symbol(legend, &marks, entry, x, y);
    x += name_start(legend, entry);
    SxLabel name = name_of(legend, entry), suffix = label_of(legend, entry->suffix);
    SxColour ink = entry->brief ? canvas->theme->soft_ink : canvas->theme->ink;
    sx_label_draw(canvas->cr, &name, ink, x, y, 0, 0.54);
    if (entry->suffix)
      sx_label_draw(canvas->cr, &suffix, ink, x + sx_label_measure(&name).width, y, 0, 0.54);
  }
}

void sx_layer_legend(SxDrawing *canvas) {
  if (!sx_drawing_shows(canvas, SX_SHOW_LEGEND))
    return;
  g_autoptr(GStringChunk) texts = g_string_chunk_new(256);
  Legend legend = {canvas, texts};
  add_classes(&legend);
  add_marks(&legend);
  arrange(&legend);
  draw_entries(&legend);
}
