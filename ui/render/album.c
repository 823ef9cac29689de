#include "ui/render/album.h"

#include "engine/base/error.h"
#include "ui/render/gif.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n-lib.h>

struct SxAlbum {
  SxExportFormat format;
  cairo_surface_t *surface;
  GByteArray *bytes;
  SxGif *gif;
  cairo_status_t status; /* of the encoders that Cairo's surface knows nothing of */
};

static cairo_status_t append(void *bytes, const unsigned char *data, unsigned int length) {
  g_byte_array_append(bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

SxAlbum *sx_album_new(SxExportFormat format, int width, int height, int scale) {
  SxAlbum *album = g_new(SxAlbum, 1);
  *album = (SxAlbum){format, .bytes = g_byte_array_new()};
  if (format == SX_EXPORT_SVG) {
    album->surface = cairo_svg_surface_create_for_stream(append, album->bytes, width, height);
    cairo_svg_surface_set_document_unit(album->surface, CAIRO_SVG_UNIT_PX);
  } else if (format == SX_EXPORT_PDF) {
    album->surface = cairo_pdf_surface_create_for_stream(append, album->bytes, width, height);
    cairo_pdf_surface_set_metadata(album->surface, CAIRO_PDF_METADATA_CREATOR, "Separatrix");
  } else {
    album->surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width * scale, height * scale);
    cairo_surface_set_device_scale(album->surface, scale, scale);
  }
  if (format == SX_EXPORT_GIF)
    album->gif = sx_gif_new(album->bytes, width * scale, height * scale);
  return album;
}

void sx_album_free(SxAlbum *album) {
  cairo_surface_destroy(album->surface);
  g_clear_pointer(&album->gif, sx_gif_close);
  g_byte_array_unref(album->bytes);
  g_free(album);
}

cairo_surface_t *sx_album_surface(const SxAlbum *album) {
  return album->surface;
}

void sx_album_end_page(SxAlbum *album, double seconds) {
  if (cairo_surface_status(album->surface) != CAIRO_STATUS_SUCCESS)
    return;
  if (album->format == SX_EXPORT_PNG)
    album->status = cairo_surface_write_to_png_stream(album->surface, append, album->bytes);
  else if (album->format != SX_EXPORT_GIF)
    cairo_surface_show_page(album->surface);
  else if (!album->gif || !sx_gif_add(album->gif, album->surface, seconds))
    album->status = CAIRO_STATUS_NO_MEMORY;
}

GBytes *sx_album_finish(SxAlbum *album, GError **error) {
  g_clear_pointer(&album->gif, sx_gif_close);
  cairo_surface_finish(album->surface);
  cairo_status_t status = album->status ? album->status : cairo_surface_status(album->surface);
  if (status == CAIRO_STATUS_SUCCESS)
    return g_byte_array_free_to_bytes(g_byte_array_ref(album->bytes));
  g_set_error(error, SX_ERROR, SX_ERROR_LIMIT, _("The picture could not be made: %s"),
              cairo_status_to_string(status));
  return NULL;
}
