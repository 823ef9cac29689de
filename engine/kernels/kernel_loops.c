#include "engine/kernels/kernel_loops.h"

#include "engine/base/lanes.h"

#include <string.h>

/* Vectors worked on side by side, to hide the latency of each one's chain of operations. */
#define WAYS 4
#define GROUP ((gsize)WAYS * SX_LANES)

#define SMALLEST_EXPONENT (-300.0)

typedef struct {
  double scale, offset;
  guint degree;
} Shape;

typedef void (*Function)(SxLanes x[WAYS], Shape shape);

SX_SPECIALISED void map_group(double *values, Function function, Shape shape) {
  SxLanes x[WAYS];
  SX_UNROLLED_FOR (way, WAYS)
    x[way] = sx_load(values + way * SX_LANES);
  function(x, shape);
  SX_UNROLLED_FOR (way, WAYS)
    sx_store(values + way * SX_LANES, x[way]);
}

SX_SPECIALISED void map(double *values, gsize count, Function function, Shape shape) {
  for (; count >= GROUP; values += GROUP, count -= GROUP)
    map_group(values, function, shape);
  if (count > 0) {
    double tail[GROUP] = {0};
    map_group(memcpy(tail, values, count * sizeof *values), function, shape);
    memcpy(values, tail, count * sizeof *values);
  }
}

/* Writes e^x as two_power · (1 + x), with two_power = 2^k. */
SX_SPECIALISED void split_exponential(SxLanes x[WAYS], SxLanes two_power[WAYS]) {
  /* (e^r − 1) / r, interpolated at Chebyshev nodes of |r| ≤ ½ ln 2: e^r is within 2e-17. */
  static const double terms[] = {2.510038549551032e-08,
                                 2.7620088445409746e-07,
                                 2.7557268459997064e-06,
                                 2.4801521295954376e-05,
                                 0.00019841269863053618,
                                 0.0013888888917213717,
                                 0.008333333333330062,
                                 0.04166666666662413,
                                 0.16666666666666669,
                                 0.5000000000000001,
                                 1};
  /* Adding this rounds to a whole k, and leaves k's biased exponent in the lowest bits. */
  const double shifter = 0x1.8p52 + 1023;
  const double ln2_high = 0x1.62e42fefp-1, ln2_low = 0x1.473de6af278edp-34;
  SxLanes series[WAYS];
  SX_UNROLLED_FOR (way, WAYS) {
    SxLanes shifted = x[way] * (1 / G_LN2) + shifter, k = shifted - shifter;
    x[way] = x[way] - k * ln2_high - k * ln2_low;
    two_power[way] = (SxLanes)((SxBits)shifted << 52);
    series[way] = sx_splat(terms[0]);
  }
  SX_UNROLLED_FOR (term, G_N_ELEMENTS(terms) - 1) {
    SX_UNROLLED_FOR (way, WAYS)
      series[way] = series[way] * x[way] + terms[term + 1];
  }
  SX_UNROLLED_FOR (way, WAYS)
    x[way] *= series[way];
}

SX_SPECIALISED void exponential_of(SxLanes x[WAYS], Shape shape) {
  SxLanes two_power[WAYS];
  SxMask matters[WAYS];
  SX_UNROLLED_FOR (way, WAYS) {
    x[way] *= shape.scale;
    matters[way] = x[way] > SMALLEST_EXPONENT;
    x[way] = sx_keep(matters[way], x[way]);
  }
  split_exponential(x, two_power);
  SX_UNROLLED_FOR (way, WAYS)
    x[way] = sx_keep(matters[way], two_power[way] * x[way] + two_power[way]);
}

/* tanh |t| = −m / (m + 2) with m = e^(−2|t|) − 1, which keeps its precision near zero. */
SX_SPECIALISED void tangent_of(SxLanes x[WAYS], Shape shape) {
  SxLanes two_power[WAYS], t[WAYS];
  SX_UNROLLED_FOR (way, WAYS) {
    t[way] = x[way] * shape.scale + shape.offset;
    x[way] = sx_max(-2 * sx_abs(t[way]), sx_splat(SMALLEST_EXPONENT));
  }
  split_exponential(x, two_power);
  SX_UNROLLED_FOR (way, WAYS) {
    SxLanes m = two_power[way] * x[way] + (two_power[way] - 1);
    x[way] = sx_select(t[way] < 0, m, 0 - m) / (m + 2);
  }
}

SX_SPECIALISED void power_of(SxLanes x[WAYS], Shape shape) {
  SxLanes base[WAYS];
  SX_UNROLLED_FOR (way, WAYS)
    x[way] = base[way] = x[way] * shape.scale + shape.offset;
  for (guint i = 1; i < shape.degree; i++) {
    SX_UNROLLED_FOR (way, WAYS)
      x[way] *= base[way];
  }
}

static void exponential(double *values, gsize count, double scale) {
  map(values, count, exponential_of, (Shape){scale});
}

static void tangent(double *values, gsize count, double scale, double offset) {
  map(values, count, tangent_of, (Shape){scale, offset});
}

static void power(double *values, gsize count, double scale, double offset, guint degree) {
  map(values, count, power_of, (Shape){scale, offset, degree});
}

#define PADDING_VECTORS (SX_POINTS_PADDING / SX_LANES)

/* Compares `width` vectors of points with `height` centres at a time, all sums in registers. */
SX_SPECIALISED void compare_rows(gboolean by_distance, gsize dimensions, gsize height, gsize width,
                                 SxSpan points, SxSpan centres, double *out) {
  const gsize point_stride = points.points->stride, centre_stride = centres.points->stride;
  const double *point_values = points.points->values + points.first;
  const double *centre_values = centres.points->values + centres.first;
  for (gsize i = 0; i < points.count; i += width * SX_LANES) {
    SxLanes sums[8] = {0};
    for (gsize feature = 0; feature < dimensions; feature++) {
      SX_UNROLLED_FOR (k, height * width) {
        SxLanes x = sx_load(point_values + feature * point_stride + i + k % width * SX_LANES);
        double z = centre_values[feature * centre_stride + k / width];
        sums[k] += by_distance ? (x - z) * (x - z) : x * z;
      }
    }
    SX_UNROLLED_FOR (k, height * width) {
      sx_store(out + k / width * points.count + i + k % width * SX_LANES, sums[k]);
    }
  }
}

SX_SPECIALISED void compare_all(gboolean by_distance, gsize dimensions, SxSpan points,
                                SxSpan centres, double *out) {
  for (; centres.count >= 4; centres.first += 4, centres.count -= 4, out += 4 * points.count)
    compare_rows(by_distance, dimensions, 4, 2, points, centres, out);
  for (; centres.count > 0; centres.first++, centres.count--, out += points.count)
    compare_rows(by_distance, dimensions, 1, PADDING_VECTORS, points, centres, out);
}

static void compare(gboolean by_distance, SxSpan points, SxSpan centres, double *out) {
  gsize dimensions = points.points->dimensions;
  if (by_distance && dimensions == 2)
    compare_all(TRUE, 2, points, centres, out);
  else if (by_distance)
    compare_all(TRUE, dimensions, points, centres, out);
  else if (dimensions == 2)
    compare_all(FALSE, 2, points, centres, out);
  else
    compare_all(FALSE, dimensions, points, centres, out);
}

SX_SPECIALISED void combine_some(const double *columns, gsize length, const double *weights,
                                 gsize n_columns, double *restrict out) {
  for (gsize i = 0; i < length; i += SX_LANES) {
    SxLanes sum = sx_load(out + i);
    SX_UNROLLED_FOR (j, n_columns) {
      sum += weights[j] * sx_load(columns + j * length + i);
    }
    sx_store(out + i, sum);
  }
}

static void combine(const double *columns, gsize length, const double *weights, gsize n_columns,
                    double *out) {
  gsize j = 0;
  for (; j + 4 <= n_columns; j += 4)
    combine_some(columns + j * length, length, weights + j, 4, out);
  for (; j < n_columns; j++)
    combine_some(columns + j * length, length, weights + j, 1, out);
}

static double dot(const double *one, const double *other, gsize count) {
  SxLanes sums = {0};
  gsize i = 0;
  for (; i + SX_LANES <= count; i += SX_LANES)
    sums += sx_load(one + i) * sx_load(other + i);
  double sum = sx_lanes_sum(sums);
  for (; i < count; i++)
    sum += one[i] * other[i];
  return sum;
}

const SxKernelLoops SX_LOOPS(sx_kernel_loops) = {exponential, tangent, power,
                                                 compare,     combine, dot};
