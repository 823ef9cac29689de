#include "engine/kernels/series_loops.h"

#include "engine/base/lanes.h"

#define WAYS 4
#define TILE ((gsize)WAYS * SX_LANES)

/* Centres whose powers are tabulated at a time. */
#define BATCH 64

/* Beyond this the envelope is zero, and up to it no power overflows. */
#define FARTHEST 30.0

/* Far below rounding, and its products would be slow subnormals. */
#define NEGLIGIBLE 1e-40

static double find_reach(const SxSeries *series, const SxPoints *points) {
  const double *x = sx_points_feature(points, 0), *y = sx_points_feature(points, 1);
  SxLanes largest = {0}, index = sx_lane_numbers();
  for (gsize i = 0; i < points->count; i += SX_LANES, index += SX_LANES) {
    SxLanes across = sx_load(x + i) - series->origin[0], up = sx_load(y + i) - series->origin[1];
    largest = sx_max(largest, sx_keep(index < (double)points->count, across * across + up * up));
  }
  return sqrt(sx_lanes_max(largest));
}

/* Fills `size` places, those past the span with the origin, and returns the largest ‖u‖. */
SX_SPECIALISED double locate(const SxSeries *series, double scale, SxSpan span, gsize size,
                             double *across, double *up, double *envelope) {
  const double *x = sx_points_feature(span.points, 0) + span.first;
  const double *y = sx_points_feature(span.points, 1) + span.first;
  for (gsize i = 0; i < MIN(span.count, size); i++) {
    across[i] = scale * (x[i] - series->origin[0]);
    up[i] = scale * (y[i] - series->origin[1]);
  }
  for (gsize i = span.count; i < size; i++)
    across[i] = up[i] = 0;
  if (!series->is_gaussian) {
    for (gsize i = 0; i < size; i++)
      envelope[i] = 1;
    return INFINITY;
  }
  SxLanes largest = {0}, limit = sx_splat(FARTHEST);
  for (gsize i = 0; i < size; i += SX_LANES) {
    SxLanes u1 = sx_max(sx_min(sx_load(across + i), limit), -limit);
    SxLanes u2 = sx_max(sx_min(sx_load(up + i), limit), -limit);
    sx_store(across + i, u1);
    sx_store(up + i, u2);
    sx_store(envelope + i, u1 * u1 + u2 * u2);
    largest = sx_max(largest, u1 * u1 + u2 * u2);
  }
  SX_LOOPS(sx_kernel_loops).exponential(envelope, size, -0.5);
  return sqrt(sx_lanes_max(largest));
}

/* table[k] = table[0] · s^k / √k!, where roots[k] = 1 / √k. */
static void tabulate(double (*table)[BATCH], const double *s, const double *roots, gsize order) {
  for (gsize k = 1; k < order; k++) {
    double inverse = roots[k];
    for (gsize j = 0; j < BATCH; j += SX_LANES) {
      SxLanes next = sx_load(table[k - 1] + j) * (sx_load(s + j) * inverse);
      sx_store(table[k] + j,
               sx_keep(sx_abs(next) > NEGLIGIBLE * sx_abs(sx_load(table[0] + j)), next));
    }
  }
}

/* Two values of a by four of b. */
static inline void add_block(double (*first)[BATCH], double (*second)[BATCH],
                             const double *first_scales, const double *second_scales,
                             double *moments, gsize order) {
  SxLanes sums[8] = {0};
  for (gsize j = 0; j < BATCH; j += SX_LANES) {
    SX_UNROLLED_FOR (k, 8) {
      sums[k] += sx_load(first[k / 4] + j) * sx_load(second[k % 4] + j);
    }
  }
  SX_UNROLLED_FOR (k, 8) {
    moments[k / 4 * order + k % 4] +=
        sx_lanes_sum(sums[k]) * first_scales[k / 4] * second_scales[k % 4];
  }
}

static void add_centres(SxSeries *series, SxSpan centres, const double *weights) {
  gsize order = series->order;
  _Alignas(64) double across[BATCH], up[BATCH];
  _Alignas(64) double first[SX_MAX_SERIES_ORDER][BATCH], second[SX_MAX_SERIES_ORDER][BATCH];
  double roots[SX_MAX_SERIES_ORDER] = {1}, scales[SX_MAX_SERIES_ORDER] = {1};
  for (gsize k = 1; k < order; k++) {
    roots[k] = 1 / sqrt(k);
    scales[k] = scales[k - 1] * roots[k];
  }
  for (gsize done = 0; done < centres.count; done += BATCH) {
    SxSpan rest = {centres.points, centres.first + done, centres.count - done};
    locate(series, series->centre_scale, rest, BATCH, across, up, first[0]);
    for (gsize j = 0; j < BATCH; j++) {
      first[0][j] *= j < rest.count ? weights[done + j] : 0;
      second[0][j] = 1;
    }
    tabulate(first, across, roots, series->orders[0]);
    tabulate(second, up, roots, series->orders[1]);
    for (gsize a = 0; a < series->orders[0]; a += 2)
      for (gsize b = 0; a + b < order && b < series->orders[1]; b += 4)
        add_block(first + a, second + b, scales + a, scales + b, series->moments + a * order + b,
                  order);
  }
}

/* Horner's rule in u₂ for two rows of moments at a time, and in u₁ across the rows. */
static inline void evaluate(const SxSeries *series, gsize order, const double *across,
                            const double *up, double *values) {
  SxLanes u2[WAYS];
  SX_UNROLLED_FOR (way, WAYS) {
    u2[way] = sx_load(up + way * SX_LANES);
    sx_store(values + way * SX_LANES, sx_splat(0));
  }
  for (gsize a = MIN(order, series->orders[0]); a > 0; a -= 2) {
    const double *lower = series->moments + (a - 2) * series->order, *upper = lower + series->order;
    SxLanes even[WAYS] = {0}, odd[WAYS] = {0};
    for (gsize b = MIN(order - a + 2, series->orders[1]); b-- > 0;) {
      SX_UNROLLED_FOR (way, WAYS) {
        even[way] = even[way] * u2[way] + lower[b];
        odd[way] = odd[way] * u2[way] + upper[b];
      }
    }
    SX_UNROLLED_FOR (way, WAYS) {
      SxLanes u1 = sx_load(across + way * SX_LANES), total = sx_load(values + way * SX_LANES);
      sx_store(values + way * SX_LANES, (total * u1 + odd[way]) * u1 + even[way]);
    }
  }
}

static void accumulate(const SxSeries *series, SxSpan points, double *out) {
  _Alignas(64) double across[TILE], up[TILE], envelope[TILE], values[TILE];
  for (gsize done = 0; done < points.count; done += TILE) {
    SxSpan rest = {points.points, points.first + done, points.count - done};
    double farthest = locate(series, series->point_scale, rest, TILE, across, up, envelope);
    gsize order =
        (gsize)MIN(2 * ceil(sx_series_order(farthest * series->reach) / 2), series->order);
    evaluate(series, order, across, up, values);
    for (gsize i = 0; i < MIN(rest.count, TILE); i++)
      out[done + i] += envelope[i] * values[i];
  }
}

const SxSeriesLoops SX_LOOPS(sx_series_loops) = {find_reach, add_centres, accumulate};
