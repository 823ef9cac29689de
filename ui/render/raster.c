#include "ui/render/raster.h"

#include <math.h>

typedef struct {
  const SxRaster *raster;
  gsize n_bands;
  SxBandPainter paint;
  gpointer data;
} Bands;

SxRaster sx_raster_open(cairo_surface_t *image, const SxViewport *viewport) {
  double scale;
  cairo_surface_get_device_scale(image, &scale, NULL);
  cairo_surface_flush(image);
  double width = cairo_image_surface_get_width(image);
  double height = cairo_image_surface_get_height(image);
  return (SxRaster){
      .pixels = (gpointer)cairo_image_surface_get_data(image),
      .stride = cairo_image_surface_get_stride(image) / sizeof(guint32),
      .scale = scale,
      .left = (int)CLAMP(floor(viewport->left * scale), 0, width),
      .top = (int)CLAMP(floor(viewport->top * scale), 0, height),
      .right = (int)CLAMP(ceil((viewport->left + viewport->width) * scale), 0, width),
      .bottom = (int)CLAMP(ceil((viewport->top + viewport->height) * scale), 0, height),
  };
}

static void paint_band(gsize index, gpointer data) {
  const Bands *bands = data;
  SxRaster band = *bands->raster;
  gsize height = band.bottom - band.top;
  band.bottom = band.top + (int)(height * (index + 1) / bands->n_bands);
  band.top += (int)(height * index / bands->n_bands);
  if (band.top < band.bottom && band.left < band.right)
    bands->paint(&band, bands->data);
}

void sx_raster_for_bands(const SxRaster *raster, SxPool *pool, guint per_thread,
                         SxBandPainter paint, gpointer data) {
  gsize n_bands = pool ? (gsize)sx_pool_width(pool) * per_thread : 1;
  sx_pool_for(pool, n_bands, paint_band, &(Bands){raster, n_bands, paint, data});
}
