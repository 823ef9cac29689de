/* A line is a row of short capsules, each shaded by the distance to its axis. */
#include "ui/render/raster.h"

#include <math.h>

#define LONGEST_PIECE 12 /* pixels; keeps a capsule's box small */

typedef struct {
  const SxRaster *raster;
  SxColour colour;
  float opacity;
  float radius;
  guint8 *covered; /* so that overlapping capsules tint no pixel twice */
} Brush;

static guint32 blend(guint32 pixel, SxColour colour, guint32 share) {
  guint32 outer = (pixel & 0xff00ff) * (256 - share) + (colour & 0xff00ff) * share + 0x800080;
  guint32 green = (pixel & 0xff00) * (256 - share) + (colour & 0xff00) * share + 0x8000;
  return 0xff000000 | (outer >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

static void paint_capsule(const Brush *brush, SxVertex from, SxVertex to) {
  const SxRaster *raster = brush->raster;
  float reach = brush->radius + 0.5F;
  int left = MAX((int)(MIN(from.x, to.x) - reach + 0.5), raster->left);
  int right = MIN((int)(MAX(from.x, to.x) + reach + 0.5), raster->right);
  int top = MAX((int)(MIN(from.y, to.y) - reach + 0.5), raster->top);
  int bottom = MIN((int)(MAX(from.y, to.y) + reach + 0.5), raster->bottom);
  float dx = (float)(to.x - from.x), dy = (float)(to.y - from.y);
  float inverse = 1 / MAX(dx * dx + dy * dy, 1e-9F);

  for (int line = top; line < bottom; line++) {
    guint32 *pixels = sx_raster_line(raster, line);
    guint8 *covered = brush->covered + (gsize)(line - raster->top) * raster->right;
    float y = (float)(line + 0.5 - from.y), x = (float)(left + 0.5 - from.x);
    for (int column = left; column < right; column++) {
      float along = CLAMP((x * dx + y * dy) * inverse, 0, 1);
      float across = x - along * dx, down = y - along * dy, gap = across * across + down * down;
      x++;
      if (gap >= reach * reach)
        continue;
      int cover = (int)(MIN(reach - sqrtf(gap), 1) * brush->opacity), before = covered[column];
      if (cover <= before)
        continue;
      pixels[column] =
          blend(pixels[column], brush->colour, 256 * (cover - before) / (255 - before));
      covered[column] = cover;
    }
  }
}

static void paint_curve(const Brush *brush, SxCurve curve, const SxPen *pen) {
  double scale = brush->raster->scale;
  gboolean is_down = TRUE;
  double until_change = pen->gap > 0 ? pen->dash * scale : INFINITY;
  for (guint i = 1; i < curve.count; i++) {
    SxVertex from = {curve.vertices[i - 1].x * scale, curve.vertices[i - 1].y * scale};
    double dx = curve.vertices[i].x * scale - from.x, dy = curve.vertices[i].y * scale - from.y;
    double length = sqrt(dx * dx + dy * dy), rest = length;
    while (rest > 0) {
      double piece = MIN(MIN(rest, until_change), LONGEST_PIECE);
      SxVertex to = {from.x + dx * piece / length, from.y + dy * piece / length};
      if (is_down)
        paint_capsule(brush, from, to);
      from = to;
      rest -= piece;
      until_change -= piece;
      if (until_change <= 0) {
        is_down = !is_down;
        until_change = (is_down ? pen->dash : pen->gap) * scale;
      }
    }
  }
}

void sx_raster_stroke(const SxRaster *raster, const SxCurves *curves, const SxPen *pen) {
  if (sx_curves_count(curves) == 0 || raster->left >= raster->right ||
      raster->top >= raster->bottom)
    return;
  g_autofree guint8 *covered =
      g_new0(guint8, (gsize)raster->right * (raster->bottom - raster->top));
  /* A line thinner than a pixel is a fainter one a pixel wide. */
  float width = (float)(pen->width * raster->scale);
  Brush brush = {raster, pen->colour, (float)(pen->colour >> 24) * MIN(width, 1), MAX(width, 1) / 2,
                 covered};
  for (guint i = 0; i < sx_curves_count(curves); i++)
    paint_curve(&brush, sx_curves_get(curves, i), pen);
}
