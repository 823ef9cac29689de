/* Pictures to take away. Any thread; `pool` and `task` may be NULL. Cancelling gives
 * SX_ERROR_CANCELLED. Nothing here touches a file: callers write the bytes. */
#pragma once

#include "ui/render/view.h"

/* The limits on each side of a picture, in pixels. */
#define SX_EXPORT_MIN_SIDE 200
#define SX_EXPORT_MAX_SIDE 8192

typedef enum {
  SX_EXPORT_PNG,
  SX_EXPORT_SVG,
  SX_EXPORT_PDF,
  SX_EXPORT_GIF,
} SxExportFormat;

/* A plain value. */
typedef struct {
  const SxViewType *view;
  SxBounds bounds;
  SxPlotStyle style;
  int scale; /* image pixels for each logical one in PNG and GIF; 0 means 1 */
} SxExport;

/* The canvas in the light theme, with type and marks in proportion to the size. */
SxExport sx_export_defaults(const SxView *view, int width, int height);

/* By the name's ending, in either case. */
gboolean sx_export_format_for_name(const char *file_name, SxExportFormat *format, GError **error);

/* An opaque RGB24 image, for the clipboard. The caller destroys it. */
cairo_surface_t *sx_export_image(const SxExport *export, const SxResult *result, SxPool *pool,
                                 SxTask *task, GError **error);

/* One picture in any format. A result that has an event gets its step's sentence underneath. */
GBytes *sx_export_still(const SxExport *export, const SxResult *result, SxExportFormat format,
                        SxPool *pool, SxTask *task, GError **error);

/* The scene's first run from step 0, as an animated GIF or a PDF with a page a step. Of a long run
 * it shows the first steps and then ever fewer, up to the last. */
GBytes *sx_export_run(const SxExport *export, const SxScene *scene, SxExportFormat format,
                      SxPool *pool, SxTask *task, GError **error);
