#include "ui/render/layers/layers.h"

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

static gsize list_wearers(const SxCanvas *canvas, Garment garment, gboolean highlighted,
                          SxStamp *restrict stamps) {
  guint by_class = garment.glyph < SX_MARK_FREE;
  gsize count = 0;
  for (const SxSpot *spot = canvas->spots; spot < canvas->spots + canvas->n_spots; spot++) {
    stamps[count] = (SxStamp){spot->x, spot->y, garment.glyph + by_class * spot->label};
    count += ((spot->traits & (garment.with | garment.without)) == garment.with) &
             (((spot->traits & HIGHLIGHTS) != 0) == highlighted);
  }
  return count;
}

static void draw_spots(const SxCanvas *canvas, gboolean highlighted) {
  g_autofree SxStamp *stamps = g_new(SxStamp, canvas->n_spots + 1);
  for (guint i = 0; i < G_N_ELEMENTS(wardrobe); i++)
    if ((canvas->drawn.traits & wardrobe[i].with) == wardrobe[i].with)
      sx_canvas_stamp(canvas, stamps, list_wearers(canvas, wardrobe[i], highlighted, stamps));
}

void sx_layer_points(SxCanvas *canvas) {
  draw_spots(canvas, FALSE);
}

void sx_layer_highlights(SxCanvas *canvas) {
  if (canvas->drawn.traits & HIGHLIGHTS)
    draw_spots(canvas, TRUE);
}
