#include "engine/model/crossings.h"

#include "engine/base/shared.h"

#include <math.h>
#include <string.h>

/* Nodes compared at once; nearly all such runs are uniform. */
#define RUN 16

enum {
  TOP,
  RIGHT,
  BOTTOM,
  LEFT,
  JUNCTION,
};

static void scan_line(const SxLattice *lattice, const guint8 *sides, guint line, GArray *found) {
  guint columns = lattice->columns, start = line * columns;
  const guint8 *here = sides + start, *below = line + 1 < lattice->lines ? here + columns : here;
  for (guint first = 0; first < columns; first += RUN) {
    if (first + RUN < columns && memcmp(here + first, here + first + 1, RUN) == 0 &&
        memcmp(here + first, below + first, RUN) == 0)
      continue;
    for (guint column = first; column < MIN(first + RUN, columns); column++) {
      if (column + 1 < columns && here[column] != here[column + 1])
        g_array_append_vals(found, &(SxCrossing){start + column, FALSE, 0.5}, 1);
      if (here[column] != below[column])
        g_array_append_vals(found, &(SxCrossing){start + column, TRUE, 0.5}, 1);
    }
  }
}

SxCrossings *sx_crossings_find(const SxLattice *lattice, const guint8 *sides) {
  GArray *found = g_array_new(FALSE, FALSE, sizeof(SxCrossing));
  SxCrossings *crossings = g_new(SxCrossings, 1);
  *crossings = (SxCrossings){*lattice, sides, .line_starts = g_new0(guint, lattice->lines + 1)};
  for (guint line = 0; line < lattice->lines; line++) {
    scan_line(lattice, sides, line, found);
    crossings->line_starts[line + 1] = found->len;
  }
  crossings->count = found->len;
  crossings->all = (gpointer)g_array_free(found, FALSE);
  return crossings;
}

void sx_crossings_free(SxCrossings *crossings) {
  g_free(crossings->all);
  g_free(crossings->line_starts);
  g_free(crossings);
}

/* In columns and lines. */
static SxVertex place_of(const SxLattice *lattice, const SxCrossing *crossing) {
  guint line = crossing->node / lattice->columns, column = crossing->node % lattice->columns;
  return crossing->down ? (SxVertex){column, line + crossing->share}
                        : (SxVertex){column + crossing->share, line};
}

void sx_crossings_bisect(SxCrossings *crossings, const guint32 *chosen, guint count, guint rounds,
                         SxSideFinder find_sides, gpointer data) {
  if (count == 0)
    return;
  sx_autoshared SxPoints *points = sx_points_new(count, 2);
  g_autofree guint8 *sides = g_new0(guint8, count);
  for (guint round = 0; round <= rounds; round++) {
    double move = ldexp(0.5, -(int)round);
    for (guint i = 0; i < count; i++) {
      SxCrossing *crossing = &crossings->all[chosen ? chosen[i] : i];
      if (round == 0)
        crossing->share = 0.5;
      else
        crossing->share += sides[i] == crossings->sides[crossing->node] ? move : -move;
      SxVertex place = place_of(&crossings->lattice, crossing);
      sx_lattice_place(&crossings->lattice, place.x, place.y, points, i);
    }
    if (round < rounds)
      find_sides(points, sides, data);
  }
}

/* The crossing must exist. */
static const SxCrossing *look_up(const SxCrossings *crossings, guint column, guint line,
                                 gboolean down) {
  guint32 node = line * crossings->lattice.columns + column;
  guint low = crossings->line_starts[line], high = crossings->line_starts[line + 1] - 1;
  while (low < high) {
    guint middle = (low + high) / 2;
    const SxCrossing *crossing = &crossings->all[middle];
    if (crossing->node < node || (crossing->node == node && crossing->down < down))
      low = middle + 1;
    else
      high = middle;
  }
  return &crossings->all[low];
}

SxCell sx_crossings_cell(const SxCrossings *crossings, guint column, guint line) {
  const guint8 *upper = crossings->sides + (gsize)line * crossings->lattice.columns + column;
  const guint8 *lower = upper + crossings->lattice.columns;
  SxCell cell = {{upper[0], upper[1], lower[1], lower[0]}};
  for (guint edge = TOP; edge <= LEFT; edge++) {
    gboolean down = edge == RIGHT || edge == LEFT;
    if (cell.sides[edge] != cell.sides[(edge + 1) % 4])
      cell.crossings[edge] =
          look_up(crossings, column + (edge == RIGHT), line + (edge == BOTTOM), down);
    double share = cell.crossings[edge] ? cell.crossings[edge]->share : 0.5;
    cell.places[edge] = down ? (SxVertex){edge == RIGHT, share} : (SxVertex){share, edge == BOTTOM};
    if (cell.crossings[edge]) {
      cell.n_crossings++;
      cell.hub.x += (cell.places[edge].x - cell.hub.x) / cell.n_crossings;
      cell.hub.y += (cell.places[edge].y - cell.hub.y) / cell.n_crossings;
    }
  }
  return cell;
}

/* Spokes from the hub to the four edges give each corner its sector. */
guint8 sx_cell_side_at(const SxCell *cell, double across, double down) {
  gboolean is_past[4];
  for (guint edge = TOP; edge <= LEFT; edge++)
    is_past[edge] = (cell->places[edge].x - cell->hub.x) * (down - cell->hub.y) >=
                    (cell->places[edge].y - cell->hub.y) * (across - cell->hub.x);
  for (guint corner = 1; corner < 4; corner++)
    if (is_past[corner - 1] && !is_past[corner])
      return cell->sides[corner];
  return cell->sides[0];
}

/* The edge by which a border that enters at `entry` leaves. */
static guint find_exit(const SxCell *cell, guint entry) {
  if (cell->n_crossings == 2)
    for (guint edge = TOP; edge <= LEFT; edge++)
      if (cell->crossings[edge] && edge != entry)
        return edge;
  gboolean falling = cell->sides[0] == cell->sides[2], rising = cell->sides[1] == cell->sides[3];
  if (cell->n_crossings == 3 || !(falling || rising))
    return JUNCTION;
  /* At a saddle, the two branches of a hyperbola never overlap from left to right. */
  if (falling && rising)
    rising = cell->places[TOP].x < cell->places[BOTTOM].x;
  return rising ? LEFT - entry : entry ^ 1;
}

static void append_vertex(GArray *vertices, const SxLattice *lattice, double column, double line) {
  SxVertex vertex = {lattice->left + column * lattice->step, lattice->top + line * lattice->step};
  g_array_append_val(vertices, vertex);
}

/* Appends `start` and what follows it on one side. Returns whether the border came full circle. */
static gboolean follow(const SxCrossings *crossings, const SxCrossing *start, gboolean backwards,
                       guint8 *visited, GArray *vertices) {
  const SxLattice *lattice = &crossings->lattice;
  SxVertex place = place_of(lattice, start);
  append_vertex(vertices, lattice, place.x, place.y);
  guint column = start->node % lattice->columns, line = start->node / lattice->columns;
  guint entry = start->down ? LEFT : TOP;
  for (gboolean moves = backwards;; moves = TRUE) {
    if (moves) {
      /* Stepping off the top or the left wraps round to a huge number. */
      column += (entry == RIGHT) - (entry == LEFT);
      line += (entry == BOTTOM) - (entry == TOP);
      entry ^= 2;
    }
    if (column >= lattice->columns - 1 || line >= lattice->lines - 1)
      return FALSE;
    SxCell cell = sx_crossings_cell(crossings, column, line);
    entry = find_exit(&cell, entry);
    if (entry == JUNCTION) {
      append_vertex(vertices, lattice, column + cell.hub.x, line + cell.hub.y);
      return FALSE;
    }
    append_vertex(vertices, lattice, column + cell.places[entry].x, line + cell.places[entry].y);
    if (cell.crossings[entry] == start)
      return TRUE;
    visited[cell.crossings[entry] - crossings->all] = TRUE;
  }
}

static void reverse(SxVertex *vertices, guint count) {
  for (guint i = 0; i < count / 2; i++) {
    SxVertex vertex = vertices[i];
    vertices[i] = vertices[count - 1 - i];
    vertices[count - 1 - i] = vertex;
  }
}

SxCurves *sx_crossings_join(const SxCrossings *crossings, double tolerance) {
  SxCurves *curves = sx_curves_new();
  g_autofree guint8 *visited = g_new0(guint8, crossings->count + 1);
  g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(SxVertex));
  for (guint i = 0; i < crossings->count; i++) {
    if (visited[i])
      continue;
    g_array_set_size(vertices, 0);
    if (!follow(crossings, &crossings->all[i], TRUE, visited, vertices)) {
      reverse(&g_array_index(vertices, SxVertex, 0), vertices->len);
      g_array_set_size(vertices, vertices->len - 1);
      follow(crossings, &crossings->all[i], FALSE, visited, vertices);
    }
    sx_curves_add(curves, &g_array_index(vertices, SxVertex, 0), vertices->len, tolerance);
  }
  return curves;
}
