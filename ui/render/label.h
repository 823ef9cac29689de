/* Plain text, never markup, laid out the same on every target. */
#pragma once

#include "ui/render/theme.h"

typedef struct {
  const char *text;
  const char *font; /* a family; empty for the default sans */
  double size;      /* in logical pixels */
  gboolean bold;
  double width; /* beyond this the text wraps and then ends in "…"; 0 for no limit */
  int lines;    /* centred where there are several; 0 means 1 */
} SxLabel;

typedef struct {
  double width, height;
} SxExtent;

SxExtent sx_label_measure(const SxLabel *label);

/* The point of the label that lies `across` of its width and `down` of its height from its top
 * left corner lands on (x, y). */
void sx_label_draw(cairo_t *cr, const SxLabel *label, SxColour colour, double x, double y,
                   double across, double down);

/* With an outline in `halo` that keeps it legible over lines and marks. */
void sx_label_draw_haloed(cairo_t *cr, const SxLabel *label, SxColour colour, SxColour halo,
                          double x, double y, double across, double down);
