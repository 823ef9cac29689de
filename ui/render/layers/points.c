#include "ui/render/layers/layers.h"

#include <math.h>

/* Marks vary in this many sizes and opacities, so that sprites can be used again. */
#define GRADES 9
#define HIGHLIGHTS (SX_TRAIT_LIT | SX_TRAIT_SELECTED)

typedef struct {
  guint glyph;
  SxTraits with, without; /* who wears it */
} Garment;

/* From the bottom up. Each is drawn for all points before the next, so no ring hides a point. */
static const Garment wardrobe[] = {
    {SX_MARK_LIT, SX_TRAIT_LIT},
    {SX_MARK_SELECTED, SX_TRAIT_SELECTED},
    {SX_MARK_BOUNDED, SX_TRAIT_BOUNDED},
    {SX_MARK_CLASS, .without = SX_TRAIT_RIVAL | SX_TRAIT_TEST},
    {SX_MARK_TEST, SX_TRAIT_TEST, SX_TRAIT_RIVAL},
    {SX_MARK_RIVAL, SX_TRAIT_RIVAL},
    {SX_MARK_FREE, SX_TRAIT_FREE},
    {SX_MARK_ERROR, SX_TRAIT_ERROR},
};

static inline gboolean wears(const SxSpot *spot, Garment garment, gboolean highlighted) {
  return ((spot->traits & (garment.with | garment.without)) == garment.with) &
         (((spot->traits & HIGHLIGHTS) != 0) == highlighted);
}

static gsize list_wearers(const SxDrawing *canvas, Garment garment, gboolean highlighted,
                          SxStamp *restrict stamps) {
  guint by_class = garment.glyph < SX_MARK_FREE;
  gsize count = 0;
  for (const SxSpot *spot = canvas->spots; spot < canvas->spots + canvas->n_spots; spot++) {
    stamps[count] = (SxStamp){spot->x, spot->y, garment.glyph + by_class * spot->label};
    count += wears(spot, garment, highlighted);
  }
  return count;
}

static guint grade_of(double share) {
  return (guint)(CLAMP(share, 0, 1) * (GRADES - 1) + 0.5);
}

static void stamp_grade(const SxDrawing *canvas, guint size, guint opacity, const GArray *stamps) {
  SxDrawing varied = *canvas;
  for (guint label = 0; label < canvas->result->data->n_classes; label++) {
    SxGlyph *glyph = &varied.marks.glyphs[SX_MARK_CLASS + label];
    double strength = 0.2 + 0.8 * opacity / (GRADES - 1);
    if (canvas->result->sizes)
      glyph->radius *= size == 0 ? 0.62 : 0.85 + 1.15 * size / (GRADES - 1);
    glyph->colour = sx_colour_fade(glyph->colour, strength);
    glyph->second_colour = sx_colour_fade(glyph->second_colour, strength);
  }
  sx_drawing_stamp(&varied, &g_array_index(stamps, SxStamp, 0), stamps->len);
}

/* Area follows the value, and any value above zero is told from zero. */
static void draw_varied(SxDrawing *canvas, Garment garment, gboolean highlighted) {
  const SxResult *result = canvas->result;
  double largest = 0;
  for (gsize row = 0; result->sizes && row < result->data->n_rows; row++)
    largest = MAX(largest, result->sizes[row]);

  GArray *by_grade[GRADES * GRADES] = {0};
  for (const SxSpot *spot = canvas->spots; spot < canvas->spots + canvas->n_spots; spot++) {
    if (!wears(spot, garment, highlighted))
      continue;
    double value = result->sizes ? result->sizes[spot->row] : 0;
    guint size = value > 0 ? MAX(grade_of(sqrt(value / largest)), 1) : 0;
    guint opacity = grade_of(result->opacities ? result->opacities[spot->row] : 1);
    GArray **stamps = &by_grade[opacity * GRADES + size];
    if (!*stamps)
      *stamps = g_array_new(FALSE, FALSE, sizeof(SxStamp));
    g_array_append_vals(*stamps, &(SxStamp){spot->x, spot->y, SX_MARK_CLASS + spot->label}, 1);
    canvas->drawn.opacities |= opacity < GRADES - 1;
  }
  canvas->drawn.sizes = result->sizes != NULL;
  for (guint grade = 0; grade < GRADES * GRADES; grade++) {
    g_autoptr(GArray) stamps = by_grade[grade];
    if (stamps)
      stamp_grade(canvas, grade % GRADES, grade / GRADES, stamps);
  }
}

static void draw_spots(SxDrawing *canvas, gboolean highlighted) {
  g_autofree SxStamp *stamps = g_new(SxStamp, canvas->n_spots + 1);
  gboolean varies = canvas->result->sizes || canvas->result->opacities;
  for (guint i = 0; i < G_N_ELEMENTS(wardrobe); i++)
    if (varies && wardrobe[i].glyph == SX_MARK_CLASS)
      draw_varied(canvas, wardrobe[i], highlighted);
    else if ((canvas->drawn.traits & wardrobe[i].with) == wardrobe[i].with)
      sx_drawing_stamp(canvas, stamps, list_wearers(canvas, wardrobe[i], highlighted, stamps));
}

void sx_layer_points(SxDrawing *canvas) {
  draw_spots(canvas, FALSE);
}

void sx_layer_highlights(SxDrawing *canvas) {
  if (canvas->drawn.traits & HIGHLIGHTS)
    draw_spots(canvas, TRUE);
}
