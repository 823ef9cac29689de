/* Geometry that a learner wants seen, in its own two-dimensional space. A role says how it looks
 * and what the legend calls it, so drawing knows nothing of learners. */
#pragma once

#include <glib.h>

/* What the legend says, in full and in a narrow strip. Both are marked with N_(). */
typedef struct {
  const char *name, *brief;
} SxLegendWords;

typedef enum {
  SX_LOOK_FAINT,  /* one of many thin lines */
  SX_LOOK_DOTTED, /* something past, or a guide */
  SX_LOOK_PLAIN,
  SX_LOOK_WASHED, /* plain, and tinted inside */
  SX_LOOK_STRONG, /* a rival to the boundary */
  SX_LOOK_FAULT,  /* what is wrong */
} SxOverlayLook;

/* A constant beside the learner that uses it. Overlays of one role share one legend entry. */
typedef struct {
  SxLegendWords words;
  SxOverlayLook look;
  gboolean belongs_to_step; /* drawn only while the step that led here is being told */
} SxOverlayRole;

typedef enum {
  SX_SHAPE_LINE,    /* w₁, w₂, b of w·x + b = 0 */
  SX_SHAPE_SEGMENT, /* x₁, x₂ of each end */
  SX_SHAPE_POLYGON, /* x₁, x₂ of each corner */
  SX_SHAPE_CIRCLE,  /* x₁, x₂ of the centre, and the radius */
  SX_SHAPE_PLACE,   /* x₁, x₂ */
} SxShape;

#define SX_NO_CLASS (-1)

typedef struct {
  const SxOverlayRole *role;
  SxShape shape;
  int label; /* the problem's class whose colour it takes, or SX_NO_CLASS */
  guint n_values;
  const double *values;
} SxOverlay;

/* Lets one of a snapshot's arrays vary the training points' marks. A constant, like a role. */
typedef struct {
  const char *array;
  SxLegendWords words;
} SxMarkScale;
