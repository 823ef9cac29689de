#include "engine/kernels/kernel_loops.h"

#include "engine/base/lanes.h"

#include <math.h>
#include <string.h>

/* Vectors worked on side by side, to hide the latency of each one's chain of operations. */
#define WAYS 4
#define GROUP ((gsize)WAYS * SX_LANES)

#define SMALLEST_POWER (-432.0)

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

/* Splits x into a whole k and a rest r, and returns (2^r − 1) / r. */
SX_SPECIALISED SxLanes split_power(SxLanes x, SxLanes *rest, SxBits *exponent) {
  /* Interpolated at Chebyshev nodes of |r| ≤ ½, highest power first: 2^r is within 4e-17. */
  static const double terms[] = {
      4.454964371269297e-10, 7.072593027878997e-09,  1.0178062426976924e-07, 1.3215442552522291e-06,
      1.525273382986708e-05, 0.00015403530441794136, 0.0013333558146416916,  0.009618129107606854,
      0.0555041086648216,    0.24022650695910097,    0.6931471805599453};
  /* Adding this rounds to a whole number, and leaves it in the lowest bits. */
  const double shifter = 0x1.8p52;
  SxLanes shifted = x + shifter, r = x - (shifted - shifter), square = r * r;
  *rest = r;
  *exponent = (SxBits)shifted << 52;
  /* Two short chains run faster than one long one. */
  SxLanes odd = sx_splat(terms[1]), even = sx_splat(terms[0]);
  SX_UNROLLED_FOR (term, 4) {
    even = even * square + terms[2 * term + 2];
    odd = odd * square + terms[2 * term + 3];
  }
  return (even * r + odd) * r + terms[10];
}

SX_SPECIALISED SxLanes times_power(SxLanes x, SxBits exponent) {
  return (SxLanes)((SxBits)x + exponent);
}

SX_SPECIALISED void exponential_of(SxLanes x[WAYS], Shape shape) {
  SX_UNROLLED_FOR (way, WAYS) {
    SxLanes power = x[way] * shape.scale, rest;
    SxBits exponent;
    SxLanes slope = split_power(power, &rest, &exponent);
    x[way] = sx_keep(power > SMALLEST_POWER, times_power(slope * rest + 1, exponent));
  }
}

/* tanh |t| = −m / (m + 2) with m = e^(−2|t|) − 1, which keeps its precision near zero. */
SX_SPECIALISED void tangent_of(SxLanes x[WAYS], Shape shape) {
  SX_UNROLLED_FOR (way, WAYS) {
    SxLanes t = x[way] * shape.scale + shape.offset, rest;
    SxBits exponent;
    SxLanes power = sx_max(-2 / G_LN2 * sx_abs(t), sx_splat(SMALLEST_POWER));
    SxLanes slope = split_power(power, &rest, &exponent);
    SxLanes whole = times_power(sx_splat(1), exponent), m = whole * (slope * rest) + (whole - 1);
    x[way] = sx_select(t < 0, m, 0 - m) / (m + 2);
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
  map(values, count, exponential_of, (Shape){scale / G_LN2});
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

SX_SPECIALISED void combine_some(const double *columns, gsize stride, gsize length,
                                 const double *weights, gsize n_columns, double *restrict out) {
  for (gsize i = 0; i < length; i += SX_LANES) {
    SxLanes sum = sx_load(out + i);
    SX_UNROLLED_FOR (j, n_columns) {
      sum += weights[j] * sx_load(columns + j * stride + i);
    }
    sx_store(out + i, sum);
  }
}

static void combine(const double *columns, gsize stride, gsize length, const double *weights,
                    gsize n_columns, double *out) {
  gsize j = 0;
  for (; j + 4 <= n_columns; j += 4)
    combine_some(columns + j * stride, stride, length, weights + j, 4, out);
  for (; j < n_columns; j++)
    combine_some(columns + j * stride, stride, length, weights + j, 1, out);
}

static double dot(const double *one, const double *other, gsize count) {
  SxLanes sums[WAYS] = {0};
  gsize i = 0;
  for (; i + GROUP <= count; i += GROUP) {
    SX_UNROLLED_FOR (way, WAYS) {
      sums[way] += sx_load(one + i + way * SX_LANES) * sx_load(other + i + way * SX_LANES);
    }
  }
  for (; i + SX_LANES <= count; i += SX_LANES)
    sums[0] += sx_load(one + i) * sx_load(other + i);
  double sum = sx_lanes_sum(sums[0] + sums[1] + sums[2] + sums[3]);
  for (; i < count; i++)
    sum += one[i] * other[i];
  return sum;
}

static SxRange find_range(const double *values, gsize count) {
  SxLanes low = sx_splat(INFINITY), high = -low;
  gsize i = 0;
  for (; i + SX_LANES <= count; i += SX_LANES) {
    low = sx_min(low, sx_load(values + i));
    high = sx_max(high, sx_load(values + i));
  }
  SxRange range = {-sx_lanes_max(-low), sx_lanes_max(high)};
  for (; i < count; i++)
    range = (SxRange){MIN(range.low, values[i]), MAX(range.high, values[i])};
  return range;
}

const SxKernelLoops SX_LOOPS(sx_kernel_loops) = {exponential, tangent, power,     compare,
                                                 combine,     dot,     find_range};
