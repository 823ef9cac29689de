/* The colours of every picture. */
#pragma once

#include "ui/render/plot.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

#define SX_CLASS_COLOURS 8

/* 0xAARRGGBB, not premultiplied. */
typedef guint32 SxColour;

typedef struct {
  SxColour paper;
  SxColour ink;                       /* the boundary, and text that matters */
  SxColour soft_ink;                  /* ticks and captions */
  SxColour rule;                      /* the plot's edge */
  SxColour grid;                      /* translucent */
  SxColour accent;                    /* the selection and the chart */
  SxColour spotlight, spotlight_edge; /* the points of the current step */
  SxColour fault;                     /* errors and slack */
  SxColour rival;                     /* a second boundary */
  SxColour note, note_ink;
  SxColour classes[SX_CLASS_COLOURS];
  double tint;   /* how much of a class's colour the field takes at most */
  double weight; /* of lines */
} SxTheme;

const SxTheme *sx_theme_get(SxThemeFlags flags);

static inline SxColour sx_theme_class(const SxTheme *theme, guint label) {
  return theme->classes[label % SX_CLASS_COLOURS];
}

/* From `one` at 0 to `other` at 1. */
SxColour sx_colour_mix(SxColour one, SxColour other, double share);
SxColour sx_colour_fade(SxColour colour, double opacity);
void sx_colour_use(cairo_t *cr, SxColour colour);
