/* A looping GIF, written to memory. It fails only for want of memory. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef struct SxGif SxGif;

/* Appends to `bytes`, which must outlive it. NULL on failure. */
SxGif *sx_gif_new(GByteArray *bytes, int width, int height);

/* `image` is RGB24, of the GIF's size. */
gboolean sx_gif_add(SxGif *gif, cairo_surface_t *image, double seconds);

/* Ends the file and frees `gif`. */
void sx_gif_close(SxGif *gif);
