#include "engine/solvers/coarse.h"

#include "engine/base/shared.h"

#include <math.h>
#include <string.h>

#define POINTS_PER_CELL 3.0
/* A line is placed well by far fewer cells than a curve is. */
#define POINTS_PER_CELL_FOR_LINES 8.0
#define MOST_ATTEMPTS 4
#define TOLERANCE 0.02

typedef struct {
  double means[SX_MAX_COARSE_DIMENSIONS];
  double spread; /* the mean absolute deviation of a coordinate */
} Frame;

static Frame measure_points(const SxPoints *points) {
  Frame frame = {0};
  for (gsize feature = 0; feature < points->dimensions; feature++) {
    const double *x = sx_points_feature(points, feature);
    double sum = 0, deviations = 0;
#pragma omp simd reduction(+ : sum)
    for (gsize i = 0; i < points->count; i++)
      sum += x[i];
    double mean = frame.means[feature] = sum / points->count;
#pragma omp simd reduction(+ : deviations)
    for (gsize i = 0; i < points->count; i++)
      deviations += fabs(x[i] - mean);
    frame.spread += deviations / points->count / points->dimensions;
  }
  return frame;
}

/* Each point's sign and place on a grid, as one number. Far outliers share the edge cells. */
static guint64 *find_places(const SxDual *dual, const Frame *frame, double side) {
  const SxPoints *points = dual->gram->points;
  guint64 *places = g_new(guint64, points->count);
  for (gsize i = 0; i < points->count; i++)
    places[i] = (dual->upper[i] > 0) + 2 * (dual->groups[i] > 0);
  for (gsize feature = 0; feature < points->dimensions; feature++) {
    const double *x = sx_points_feature(points, feature);
    double mean = frame->means[feature], inverse = 1 / side;
    for (gsize i = 0; i < points->count; i++) {
      double place = (x[i] - mean) * inverse + 0x8000;
      place = MAX(place, 0);
      places[i] = places[i] << 16 | (guint32)(gint32)MIN(place, 0xffff);
    }
  }
  return places;
}

/* Numbers the occupied cells of a grid, and returns their count. */
static gsize assign_cells(const SxDual *dual, const Frame *frame, double side, guint32 *cell_of) {
  guint bits = g_bit_storage(dual->count + dual->count / 8);
  g_autofree guint32 *table = g_new0(guint32, (gsize)1 << bits); /* cells, counted from 1 */
  g_autofree guint64 *keys = g_new(guint64, dual->count + 1);
  gsize n_cells = 0, mask = ((gsize)1 << bits) - 1;
  g_autofree guint64 *places = find_places(dual, frame, side);
  for (gsize i = 0; i < dual->count; i++) {
    guint64 key = places[i];
    gsize slot = key * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) >> (64 - bits);
    while (table[slot] && keys[table[slot]] != key)
      slot = (slot + 1) & mask;
    if (!table[slot]) {
      table[slot] = ++n_cells;
      keys[n_cells] = key;
    }
    cell_of[i] = table[slot] - 1;
  }
  return n_cells;
}

/* Searches for a grid with about POINTS_PER_CELL, and returns 0 on failure. */
static gsize find_cells(const SxDual *dual, guint32 *cell_of) {
  const SxPoints *points = dual->gram->points;
  Frame frame = measure_points(points);
  double root = 1.0 / points->dimensions;
  double wanted = dual->gram->kernel.type->capabilities & SX_KERNEL_IS_DOT
                      ? POINTS_PER_CELL_FOR_LINES
                      : POINTS_PER_CELL;
  /* Clouds are about five spreads across, and each class needs cells of its own. */
  double side = MAX(5 * frame.spread * pow(2 * wanted / dual->count, root), 1e-150);
  for (guint attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    gsize n_cells = assign_cells(dual, &frame, side, cell_of);
    double crowding = dual->count / wanted / n_cells;
    if (crowding > 0.6 && (crowding < 2 || attempt + 1 == MOST_ATTEMPTS))
      return n_cells;
    side /= pow(crowding, 1.3 * root);
  }
  return 0;
}

/* In proportion to the bounds, so that a cell at its bound puts every point at its own. */
static double *find_shares(const SxDual *fine, const guint32 *cell_of, gsize n_cells) {
  double *shares = sx_shared_array(double, fine->count);
  g_autofree double *totals = g_new0(double, n_cells);
  for (gsize i = 0; i < fine->count; i++) {
    shares[i] = CLAMP(fine->upper[i] - fine->lower[i], 1e-200, 1e100);
    totals[cell_of[i]] += shares[i];
  }
  for (gsize i = 0; i < fine->count; i++)
    shares[i] /= totals[cell_of[i]];
  return shares;
}

static const SxDual *merge_problem(const SxCoarse *coarse, gsize n_cells) {
  const SxDual *fine = coarse->fine;
  sx_autoshared const SxPoints *centroids = sx_points_new(n_cells, fine->gram->points->dimensions);
  for (gsize feature = 0; feature < centroids->dimensions; feature++) {
    const double *x = sx_points_feature(fine->gram->points, feature);
    double *merged = sx_points_feature(centroids, feature);
    for (gsize i = 0; i < fine->count; i++)
      merged[coarse->cell_of[i]] += coarse->shares[i] * x[i];
  }
  sx_autoshared const SxGram *gram = sx_gram_new(&fine->gram->kernel, centroids, NULL);
  if (!gram)
    return NULL;
  SxDual *dual = sx_dual_new(gram, fine->n_groups, fine->pool);
  for (gsize i = 0; i < fine->count; i++) {
    guint32 cell = coarse->cell_of[i];
    dual->groups[cell] = fine->groups[i];
    dual->targets[cell] += coarse->shares[i] * fine->targets[i];
    dual->lower[cell] += fine->lower[i];
    dual->upper[cell] += fine->upper[i];
  }
  memcpy(dual->sums, fine->sums, sizeof dual->sums);
  dual->tolerance = MAX(fine->tolerance, TOLERANCE);
  dual->gap_tolerance = INFINITY;
  dual->max_steps = fine->max_steps;
  return dual;
}

static void clear_coarse(gpointer block) {
  const SxCoarse *coarse = block;
  sx_shared_unref(coarse->fine);
  sx_shared_unref(coarse->dual);
  sx_shared_unref(coarse->cell_of);
  sx_shared_unref(coarse->shares);
}

const SxCoarse *sx_coarse_new(const SxDual *fine) {
  if (fine->gram->points->dimensions > SX_MAX_COARSE_DIMENSIONS)
    return NULL;
  sx_autoshared guint32 *cell_of = sx_shared_array(guint32, fine->count);
  gsize n_cells = find_cells(fine, cell_of);
  if (n_cells == 0)
    return NULL;
  sx_autoshared SxCoarse *coarse = sx_shared_new(sizeof *coarse, clear_coarse);
  *coarse = (SxCoarse){sx_shared_ref(fine), .cell_of = sx_shared_ref(cell_of),
                       .shares = find_shares(fine, cell_of, n_cells)};
  coarse->dual = merge_problem(coarse, n_cells);
  return coarse->dual ? g_steal_pointer(&coarse) : NULL;
}

/* Filling a free cell's points one by one leaves only one of them free. */
double *sx_coarse_share_out(const SxCoarse *coarse, const double *coefficients) {
  const SxDual *fine = coarse->fine, *dual = coarse->dual;
  double *shared_out = sx_shared_array(double, fine->stride);
  g_autofree double *left = g_memdup2(coefficients, dual->count * sizeof *left);
  for (gsize i = 0; i < fine->count; i++) {
    guint32 cell = coarse->cell_of[i];
    double wanted = coefficients[cell] == dual->upper[cell]   ? INFINITY
                    : coefficients[cell] == dual->lower[cell] ? -INFINITY
                                                              : left[cell];
    shared_out[i] = CLAMP(wanted, fine->lower[i], fine->upper[i]);
    left[cell] -= shared_out[i];
  }
  return shared_out;
}

double *sx_coarse_copy_out(const SxCoarse *coarse, const double *values) {
  double *copies = sx_shared_array(double, coarse->fine->stride);
  for (gsize i = 0; i < coarse->fine->count; i++)
    copies[i] = values[coarse->cell_of[i]];
  return copies;
}
