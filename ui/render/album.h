/* Pages of one size, encoded in memory in one of the export formats. */
#pragma once

#include "ui/render/export.h"

typedef struct SxAlbum SxAlbum;

/* `scale` applies to PNG and GIF. */
SxAlbum *sx_album_new(SxExportFormat format, int width, int height, int scale);
void sx_album_free(SxAlbum *album);

/* Where to draw the current page, in logical pixels: an image for PNG and GIF. Borrowed. */
cairo_surface_t *sx_album_surface(const SxAlbum *album);

/* Only PDF and GIF hold several pages. A GIF shows this one for `seconds`. */
void sx_album_end_page(SxAlbum *album, double seconds);

GBytes *sx_album_finish(SxAlbum *album, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxAlbum, sx_album_free)
