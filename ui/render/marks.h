/* Which points are in view, and how large and how strong their marks are. */
#pragma once

#include "ui/render/glyph.h"

/* Indices into SxMarks' glyphs, of which the first three begin a run with one for each class. */
enum {
  SX_MARK_CLASS = 0,
  SX_MARK_TEST = SX_MAX_CLASSES,
  SX_MARK_RIVAL = 2 * SX_MAX_CLASSES,
  SX_MARK_FREE = 3 * SX_MAX_CLASSES,
  SX_MARK_BOUNDED,
  SX_MARK_ERROR,
  SX_MARK_LIT,
  SX_MARK_SELECTED,
  SX_MARK_COUNT,
};

/* What a point wears beside its class's mark. */
typedef enum {
  SX_TRAIT_FREE = 1 << 0,
  SX_TRAIT_BOUNDED = 1 << 1,
  SX_TRAIT_ERROR = 1 << 2,
  SX_TRAIT_LIT = 1 << 3,
  SX_TRAIT_SELECTED = 1 << 4,
  SX_TRAIT_TEST = 1 << 5,
  SX_TRAIT_TWIN = 1 << 6,  /* an earlier row lies at the same place */
  SX_TRAIT_RIVAL = 1 << 7, /* and is of another class, so this one is drawn small on top of it */
} SxTraits;

typedef struct {
  float x, y;
  guint32 row;
  guint8 label;
  guint8 traits;
} SxSpot;

typedef struct {
  double radius;
  gboolean is_crowded; /* so that lines must go over the marks to be seen */
  SxGlyph glyphs[SX_MARK_COUNT];
} SxMarks;

/* Marks shrink and rings fade as the frame's points get denser. */
void sx_marks_for_frame(SxMarks *marks, const SxFrame *frame, const SxPlotStyle *style,
                        double unit);

/* As they look with room to spare, to stand in a line of type. */
void sx_marks_for_legend(SxMarks *marks, const SxTheme *theme, guint n_classes, double type_size);

/* The rows in view but for the lifted one, in the order in which to draw them. The caller frees
 * the array. */
SxSpot *sx_spots_list(const SxFrame *frame, const SxPlotStyle *style, double reach, gsize *count);

/* One row's spot, put at a given place. */
SxSpot sx_spot_of_row(const SxFrame *frame, const SxPlotStyle *style, gsize row, double x,
                      double y);
