#include "ui/render/layers/layers.h"

#define HIGHLIGHTS (SX_TRAIT_LIT | SX_TRAIT_SELECTED)
#define CLASS_MARK 0

/* From the bottom up. Each is drawn for all points before the next, so no ring hides a point. */
static const struct {
  SxTraits trait;
  guint glyph;
} wardrobe[] = {
    {SX_TRAIT_LIT, SX_MARK_LIT},         {SX_TRAIT_SELECTED, SX_MARK_SELECTED},
    {SX_TRAIT_BOUNDED, SX_MARK_BOUNDED}, {CLASS_MARK},
    {SX_TRAIT_FREE, SX_MARK_FREE},       {SX_TRAIT_ERROR, SX_MARK_ERROR},
};

static void draw_spots(const SxCanvas *canvas, gboolean highlighted) {
  g_autofree SxStamp *stamps = g_new(SxStamp, canvas->n_spots + 1);
  for (guint i = 0; i < G_N_ELEMENTS(wardrobe); i++) {
    guint trait = wardrobe[i].trait;
    if ((canvas->drawn.traits & trait) != trait || (trait & HIGHLIGHTS && !highlighted))
      continue;
    gsize count = 0;
    for (const SxSpot *spot = canvas->spots; spot < canvas->spots + canvas->n_spots; spot++) {
      stamps[count] = (SxStamp){spot->x, spot->y,
                                trait == CLASS_MARK ? sx_spot_glyph(spot) : wardrobe[i].glyph};
      count +=
          ((spot->traits & trait) == trait) & (((spot->traits & HIGHLIGHTS) != 0) == highlighted);
    }
    sx_canvas_stamp(canvas, stamps, count);
  }
}

void sx_layer_points(SxCanvas *canvas) {
  draw_spots(canvas, FALSE);
}

void sx_layer_highlights(SxCanvas *canvas) {
  if (canvas->drawn.traits & HIGHLIGHTS)
    draw_spots(canvas, TRUE);
}
