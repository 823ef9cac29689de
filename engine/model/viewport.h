/* Which part of the plane fills which rectangle of pixels. A plain value. */
#pragma once

#include "engine/data/bounds.h"
#include "engine/data/scaling.h"

typedef struct {
  SxBounds bounds;
  double left, top, width, height; /* in logical pixels, y downwards */
} SxViewport;

/* Widens `wanted` to fill the rectangle, so that one unit of the learner's space is equally long
 * on both axes. */
SxViewport sx_viewport_fit(SxBounds wanted, const SxScaling *scaling, double left, double top,
                           double width, double height);

gboolean sx_viewport_equal(const SxViewport *one, const SxViewport *other);

static inline double sx_viewport_to_column(const SxViewport *viewport, double x) {
  const SxBounds *bounds = &viewport->bounds;
  return viewport->left + (x - bounds->x_min) / (bounds->x_max - bounds->x_min) * viewport->width;
}

static inline double sx_viewport_to_line(const SxViewport *viewport, double y) {
  const SxBounds *bounds = &viewport->bounds;
  return viewport->top + (bounds->y_max - y) / (bounds->y_max - bounds->y_min) * viewport->height;
}

static inline double sx_viewport_to_x(const SxViewport *viewport, double column) {
  const SxBounds *bounds = &viewport->bounds;
  return bounds->x_min +
         (column - viewport->left) / viewport->width * (bounds->x_max - bounds->x_min);
}

static inline double sx_viewport_to_y(const SxViewport *viewport, double line) {
  const SxBounds *bounds = &viewport->bounds;
  return bounds->y_max -
         (line - viewport->top) / viewport->height * (bounds->y_max - bounds->y_min);
}
