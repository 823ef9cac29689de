/* A line is a row of capsules, each shaded by the distance to its axis. */
#include "ui/render/pixels.h"
#include "ui/render/raster.h"

#include <math.h>
#include <string.h>

typedef struct {
  const SxCurves *curves;
  const SxPen *pen;
} Stroke;

typedef struct {
  SxRaster band;
  SxPixels colour; /* opaque */
  float opacity;   /* up to 255 */
  float reach;     /* from the axis to where the ink has faded */
  guint8 *covered; /* so that overlapping capsules tint no pixel twice */
} Brush;

typedef struct {
  float dx, dy;
  float inverse; /* of the squared length */
} Axis;

/* (x, y) is the first pixel's centre, seen from the start of the axis. */
static inline void paint_pixels(const Brush *brush, Axis axis, float x, float y, guint32 *pixels,
                                guint8 *covered) {
  SxPixels shares, under;
  gint32 before[SX_PIXEL_LANES], after[SX_PIXEL_LANES], share[SX_PIXEL_LANES];
  for (int i = 0; i < SX_PIXEL_LANES; i++)
    before[i] = covered[i];
#pragma omp simd
  for (int i = 0; i < SX_PIXEL_LANES; i++) {
    float along = ((x + (float)i) * axis.dx + y * axis.dy) * axis.inverse;
    along = MIN(MAX(along, 0.0F), 1.0F);
    float across = x + (float)i - along * axis.dx, down = y - along * axis.dy;
    float cover = MIN(brush->reach - sqrtf(across * across + down * down), 1.0F) * brush->opacity;
    float old = (float)before[i];
    after[i] = (gint32)MAX(cover, old);
    share[i] = (gint32)(255.5F * ((float)after[i] - old) / (255.01F - old));
  }
  for (int i = 0; i < SX_PIXEL_LANES; i++)
    covered[i] = after[i];
  memcpy(&shares, share, sizeof shares);
  memcpy(&under, pixels, sizeof under);
  under = sx_pixels_over(sx_pixels_scale(brush->colour, shares), under);
  memcpy(pixels, &under, sizeof under);
}

static void paint_capsule(const Brush *brush, SxVertex from, SxVertex to) {
  const SxRaster *band = &brush->band;
  double reach = brush->reach, dx = to.x - from.x, dy = to.y - from.y;
  int top = MAX((int)(MIN(from.y, to.y) - reach + 0.5), band->top);
  int bottom = MIN((int)(MAX(from.y, to.y) + reach + 0.5), band->bottom);
  if (top >= bottom)
    return;
  double least = MAX(MIN(from.x, to.x) - reach, band->left);
  double most = MIN(MAX(from.x, to.x) + reach, band->right);
  double squared = MAX(dx * dx + dy * dy, 1e-9), rise = fabs(dy) < 1e-6 ? 1e-6 : dy;
  double slope = dx / rise, half_run = reach * sqrt(squared) / fabs(rise);
  Axis axis = {(float)dx, (float)dy, (float)(1 / squared)};

  for (int line = top; line < bottom; line++) {
    double y = line + 0.5 - from.y, middle = from.x + y * slope;
    int left = (int)(MIN(MAX(middle - half_run, least), most) + 0.5);
    int right = (int)(MAX(MIN(middle + half_run, most), least) + 0.5);
    for (; left < right; left += SX_PIXEL_LANES) {
      int column = MIN(left, band->right - SX_PIXEL_LANES);
      paint_pixels(brush, axis, (float)(column + 0.5 - from.x), (float)y,
                   sx_raster_line(band, line) + column,
                   brush->covered + (gsize)(line - band->top) * band->right + column);
    }
  }
}

static void paint_curve(const Brush *brush, SxCurve curve, const SxPen *pen) {
  double scale = brush->band.scale;
  gboolean is_down = TRUE;
  double until_change = pen->gap > 0 ? pen->dash * scale : INFINITY;
  for (guint i = 1; i < curve.count; i++) {
    SxVertex from = {curve.vertices[i - 1].x * scale, curve.vertices[i - 1].y * scale};
    double dx = curve.vertices[i].x * scale - from.x, dy = curve.vertices[i].y * scale - from.y;
    double length = sqrt(dx * dx + dy * dy), rest = length;
    while (rest > 0) {
      double piece = MIN(rest, until_change), share = piece / length;
      SxVertex to = {from.x + dx * share, from.y + dy * share};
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

static void stroke_band(const SxRaster *band, gpointer data) {
  const Stroke *stroke = data;
  const SxPen *pen = stroke->pen;
  g_autofree guint8 *covered = g_new0(guint8, (gsize)band->right * (band->bottom - band->top));
  /* A line thinner than a pixel is a fainter one a pixel wide. */
  float width = (float)(pen->width * band->scale);
  Brush brush = {*band, (SxPixels){0} + (pen->colour | 0xff000000),
                 (float)(pen->colour >> 24) * MIN(width, 1), MAX(width, 1) / 2 + 0.5F, covered};
  for (guint i = 0; i < sx_curves_count(stroke->curves); i++)
    paint_curve(&brush, sx_curves_get(stroke->curves, i), pen);
}

void sx_raster_stroke(const SxRaster *raster, const SxCurves *curves, const SxPen *pen,
                      SxPool *pool) {
  if (sx_curves_count(curves) > 0 && raster->right - raster->left >= SX_PIXEL_LANES)
    sx_raster_for_bands(raster, pool, 2, stroke_band, &(Stroke){curves, pen});
}
