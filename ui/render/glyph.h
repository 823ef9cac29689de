/* The one geometry of each small mark: drawn as a path in vector pictures, and once into a sprite
 * for the screen. */
#pragma once

#include "ui/render/theme.h"

typedef enum {

  SX_GLYPH_SOLID,  /* a class's shape, edged in the second colour */
  SX_GLYPH_HOLLOW, /* its outline, filled with the second colour */
  SX_GLYPH_RING,
  SX_GLYPH_BROKEN_RING,
  SX_GLYPH_DISC,  /* a ring filled with the second colour */
  SX_GLYPH_CROSS, /* edged in the second colour */
} SxGlyphKind;

/* A plain value without padding, so that its bytes can serve as a key. */
typedef struct {
  SxGlyphKind kind;
  guint32 label; /* whose shape */
  SxColour colour, second_colour;
  double radius, line_width;
  double shift; /* of its centre from its point, both to the right and up */
} SxGlyph;

void sx_glyph_draw(cairo_t *cr, const SxGlyph *glyph, double x, double y);

/* No ink lies farther from the glyph's own centre. */
double sx_glyph_reach(const SxGlyph *glyph);

/* A class's mark; all shapes of one radius look equally heavy. */
SxGlyph sx_glyph_for_class(const SxTheme *theme, guint label, double radius, gboolean hollow);
