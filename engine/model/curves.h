/* Lines through vertices, in pixels. */
#pragma once

#include <glib.h>

typedef struct {
  double x, y;
} SxVertex;

typedef struct {
  GArray *vertices;
  GArray *ends; /* for each curve, a guint just past its last vertex */
} SxCurves;

/* A closed curve ends on the vertex with which it began. */
typedef struct {
  const SxVertex *vertices;
  guint count;
} SxCurve;

SxCurves *sx_curves_new(void);
void sx_curves_free(SxCurves *curves);

/* Keeps only the vertices that it takes to stay within `tolerance` of the given line. */
void sx_curves_add(SxCurves *curves, const SxVertex *vertices, guint count, double tolerance);

static inline guint sx_curves_count(const SxCurves *curves) {
  return curves->ends->len;
}

SxCurve sx_curves_get(const SxCurves *curves, guint index);

/* Returns FALSE where there are no curves. */
gboolean sx_curves_find_nearest(const SxCurves *curves, SxVertex from, SxVertex *nearest);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxCurves, sx_curves_free)
