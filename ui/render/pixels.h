/* Four pixels at once, in vectors that every 64-bit processor has. Marks and lines are too narrow
 * to gain from wider ones. */
#pragma once

#include <glib.h>

#define SX_PIXEL_LANES 4

typedef guint32 SxPixels __attribute__((vector_size(4 * SX_PIXEL_LANES)));

/* Multiplies every channel by its pixel's factor, from 0 to 255 for one. */
static inline SxPixels sx_pixels_scale(SxPixels pixels, SxPixels factors) {
  typedef guint16 Channels __attribute__((vector_size(sizeof(SxPixels))));
  Channels factor = (Channels)(factors | factors << 16);
  Channels even = ((Channels)pixels & 0xff) * factor + 128;
  Channels odd = ((Channels)pixels >> 8) * factor + 128;
  return (SxPixels)((even + (even >> 8)) >> 8 | ((odd + (odd >> 8)) & 0xff00));
}

/* `over` is premultiplied. */
static inline SxPixels sx_pixels_over(SxPixels over, SxPixels under) {
  return over + sx_pixels_scale(under, ~over >> 24);
}
