/* Where borders cross a lattice whose nodes each lie on some side, and the curves that join those
 * places: marching squares for any number of sides. */
#pragma once

#include "engine/model/curves.h"
#include "engine/model/lattice.h"

typedef struct {
  guint32 node;  /* the edge's upper or left end */
  gboolean down; /* rather than to the right */
  double share;  /* how far along the edge the border lies; the middle until someone knows better */
} SxCrossing;

typedef struct {
  SxLattice lattice;
  const guint8 *sides; /* for each node; borrowed */
  SxCrossing *all;     /* by node */
  guint count;
  guint *line_starts; /* the first crossing in each line of nodes, and the end */
} SxCrossings;

/* One cell, clockwise from its top left corner and its top edge. Places run from 0 to 1. */
typedef struct {
  guint8 sides[4];
  const SxCrossing *crossings[4]; /* NULL on an edge with none */
  SxVertex places[4];             /* of the crossings, or of the edges' middles */
  guint n_crossings;
  SxVertex hub; /* the mean of the crossings */
} SxCell;

/* Tells the side on which each point lies. */
typedef void (*SxSideFinder)(const SxPoints *points, guint8 *sides, gpointer data);

SxCrossings *sx_crossings_find(const SxLattice *lattice, const guint8 *sides);
void sx_crossings_free(SxCrossings *crossings);

static inline gsize sx_crossing_far_node(const SxCrossings *crossings, const SxCrossing *crossing) {
  return crossing->node + (crossing->down ? crossings->lattice.columns : 1);
}

/* Sets the shares of the chosen crossings, or with NULL `chosen` of the first `count`. */
void sx_crossings_bisect(SxCrossings *crossings, const guint32 *chosen, guint count, guint rounds,
                         SxSideFinder find_sides, gpointer data);

SxCurves *sx_crossings_join(const SxCrossings *crossings, double tolerance);

SxCell sx_crossings_cell(const SxCrossings *crossings, guint column, guint line);
guint8 sx_cell_side_at(const SxCell *cell, double across, double down);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxCrossings, sx_crossings_free)
