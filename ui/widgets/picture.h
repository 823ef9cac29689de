/* The canvas is painted on an engine thread, so a frame costs the main thread one texture however
 * many points there are. Both values here are shared and immutable. */
#pragma once

#include "ui/render/plot.h"

#include <gtk/gtk.h>

typedef struct {
  SxPlotStyle style;
  int scale;
} SxLook;

typedef struct {
  const SxLook *look;
  GBytes *pixels;
  char *equation; /* may take a pass over every support vector; NULL without a model */
} SxPicture;

/* The style's `selected` must be a shared array. It and the ghost gain references. */
const SxLook *sx_look_new(const SxPlotStyle *style, int scale);

/* The theme and font in which a widget should draw. */
SxPlotStyle sx_widget_plot_style(GtkWidget *widget);

/* Redraws the widget whenever that theme changes. */
void sx_widget_follow_theme(GtkWidget *widget);

/* An SxPainter. */
gconstpointer sx_picture_paint(const SxFrame *frame, gconstpointer look, SxPool *pool);

/* In the form that `renderer` draws fastest. */
GskRenderNode *sx_picture_to_node(const SxPicture *picture, GskRenderer *renderer);
