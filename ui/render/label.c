/* Laying text out costs more than drawing it, and frames repeat their words, so layouts are kept.
 * Each thread keeps its own, as Pango's font maps belong to one thread. */
#include "ui/render/label.h"

#include <math.h>
#include <pango/pangocairo.h>

#define MOST_LAYOUTS 2048
/* No label has room for more, and a class name may be of any length. */
#define MOST_CHARACTERS 400

typedef struct {
  PangoContext *context;
  GHashTable *layouts;
} Typesetter;

static void free_typesetter(gpointer data) {
  Typesetter *typesetter = data;
  g_hash_table_unref(typesetter->layouts);
  g_object_unref(typesetter->context);
  g_free(typesetter);
}

static Typesetter *get_typesetter(void) {
  static GPrivate current = G_PRIVATE_INIT(free_typesetter);
  Typesetter *typesetter = g_private_get(&current);
  if (typesetter)
    return typesetter;

  PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  pango_cairo_context_set_font_options(context, options);
  cairo_font_options_destroy(options);

  typesetter = g_new(Typesetter, 1);
  *typesetter =
      (Typesetter){context, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref)};
  g_private_set(&current, typesetter);
  return typesetter;
}

static PangoLayout *new_layout(PangoContext *context, const SxLabel *label) {
  PangoLayout *layout = pango_layout_new(context);
  PangoFontDescription *font = pango_font_description_new();
  pango_font_description_set_family(font, label->font[0] ? label->font : "sans-serif");
  pango_font_description_set_absolute_size(font, label->size * PANGO_SCALE);
  pango_font_description_set_weight(font, label->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description(layout, font);
  pango_font_description_free(font);

  g_autofree char *valid = g_utf8_make_valid(label->text, -1);
  g_autofree char *text =
      g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), MOST_CHARACTERS));
  pango_layout_set_text(layout, g_strdelimit(text, "\n\r\t", ' '), -1);
  pango_layout_set_single_paragraph_mode(layout, TRUE);
  if (label->width != 0) {
    pango_layout_set_width(layout, pango_units_from_double(MAX(label->width, 1)));
    pango_layout_set_height(layout, -MAX(label->lines, 1));
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
  }
  return layout;
}

/* Borrowed until the next call. */
static PangoLayout *get_layout(const SxLabel *label) {
  Typesetter *typesetter = get_typesetter();
  g_autofree char *key =
      g_strdup_printf("%d %d %d %d %s\n%s", (int)(label->size * 64), label->bold,
                      (int)floor(label->width), label->lines, label->font, label->text);
  PangoLayout *layout = g_hash_table_lookup(typesetter->layouts, key);
  if (!layout) {
    if (g_hash_table_size(typesetter->layouts) >= MOST_LAYOUTS)
      g_hash_table_remove_all(typesetter->layouts);
    layout = new_layout(typesetter->context, label);
    g_hash_table_insert(typesetter->layouts, g_steal_pointer(&key), layout);
  }
  return layout;
}

/* The box comes from the size rather than from the fonts that happen to supply the glyphs, so that
 * Latin and Chinese labels side by side share a baseline. */
static cairo_rectangle_t box_of(PangoLayout *layout, double size) {
  PangoRectangle logical;
  pango_layout_get_extents(layout, NULL, &logical);
  double baseline = pango_units_to_double(pango_layout_get_baseline(layout));
  gboolean wraps = pango_layout_get_line_count(layout) > 1;
  return (cairo_rectangle_t){pango_units_to_double(logical.x), baseline - 0.96 * size,
                             pango_units_to_double(logical.width),
                             wraps ? pango_units_to_double(logical.height) : 1.2 * size};
}

SxExtent sx_label_measure(const SxLabel *label) {
  cairo_rectangle_t box = box_of(get_layout(label), label->size);
  return (SxExtent){box.width, box.height};
}

static PangoLayout *move_to_label(cairo_t *cr, const SxLabel *label, double x, double y,
                                  double across, double down) {
  PangoLayout *layout = get_layout(label);
  cairo_rectangle_t box = box_of(layout, label->size);
  cairo_move_to(cr, x - box.x - across * box.width, y - box.y - down * box.height);
  return layout;
}

void sx_label_draw(cairo_t *cr, const SxLabel *label, SxColour colour, double x, double y,
                   double across, double down) {
  sx_colour_use(cr, colour);
  pango_cairo_show_layout(cr, move_to_label(cr, label, x, y, across, down));
  cairo_new_path(cr);
}

void sx_label_draw_haloed(cairo_t *cr, const SxLabel *label, SxColour colour, SxColour halo,
                          double x, double y, double across, double down) {
  cairo_save(cr);
  pango_cairo_layout_path(cr, move_to_label(cr, label, x, y, across, down));
  sx_colour_use(cr, halo);
  cairo_set_line_width(cr, label->size / 4);
  cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke(cr);
  cairo_restore(cr);
  sx_label_draw(cr, label, colour, x, y, across, down);
}
