#include "engine/kernels/sum.h"

#include "engine/base/shared.h"
#include "engine/kernels/series_loops.h"

#include <string.h>

/* A tile of kernel values that stays in the fastest cache. */
#define TILE_POINTS 64
#define TILE_CENTRES 16

/* The work of one thread's turn, and the turns that each takes between looks at the clock. */
#define TURN_COST 1e5
#define TURNS_PER_CHECK 8

#define SERIES_TERM_COST 0.03
#define SERIES_POINT_COST 6

/* The Gaussian of a larger scaled distance is below rounding. */
#define GAUSSIAN_RANGE 8.7

struct SxSum {
  SxKernel kernel;
  const SxPoints *points, *centres;
  double *weights, *out;
  SxSeries series; /* without moments where the sum is direct */
  double cost;
  /* Centres are taken a block at a time, and for each block the points a turn at a time. */
  gsize block_size, turn_size;
  gsize next_centre, next_point;
};

/* Σ weights[j] · (x·z_j) is x·w for a single w. */
static void collapse(SxSum *sum, const SxPoints *centres, const double *weights) {
  SxPoints *normal = sx_points_new(1, centres->dimensions);
  for (gsize feature = 0; feature < centres->dimensions; feature++)
    *sx_points_feature(normal, feature) =
        sx_kernel_loops()->dot(sx_points_feature(centres, feature), weights, centres->count);
  sum->centres = normal;
  sum->weights = sx_shared_copy(&(double){1}, sizeof(double));
}

/* For centres within `reach` of the origin and points within `farthest`, scaled. */
static double find_order(double reach, double farthest) {
  return 4 * ceil(sx_series_order(MIN(farthest, reach + GAUSSIAN_RANGE) * reach) / 4);
}

/* The order is zero where it would be too high. */
static SxSeries plan_gaussian(const SxSum *sum) {
  double scale = sqrt(2 * sum->kernel.gamma), orders[2];
  SxSeries series = {TRUE, .point_scale = scale, .centre_scale = scale};
  for (gsize axis = 0; axis < 2; axis++) {
    SxRange centres =
        sx_kernel_loops()->find_range(sx_points_feature(sum->centres, axis), sum->centres->count);
    SxRange points =
        sx_kernel_loops()->find_range(sx_points_feature(sum->points, axis), sum->points->count);
    double middle = series.origin[axis] = (centres.low + centres.high) / 2;
    orders[axis] = find_order(scale * (centres.high - middle),
                              scale * MAX(points.high - middle, middle - points.low));
  }
  series.reach = scale * sx_series_loops()->find_reach(&series, sum->centres);
  double order =
      find_order(series.reach, scale * sx_series_loops()->find_reach(&series, sum->points));
  series.order = order <= SX_MAX_SERIES_ORDER ? (gsize)order : 0;
  for (gsize axis = 0; axis < 2; axis++)
    series.orders[axis] = (gsize)MIN(orders[axis], series.order);
  return series;
}

static SxSeries plan_polynomial(const SxSum *sum) {
  SxSeries series = {.reach = 1, .order = (gsize)sum->kernel.degree / 4 * 4 + 4};
  series.orders[0] = series.orders[1] = series.order;
  double radius = sx_series_loops()->find_reach(&series, sum->centres);
  radius = MAX(radius, 1e-150);
  series.point_scale = sum->kernel.gamma * radius;
  series.centre_scale = 1 / radius;
  return series;
}

/* (u·s + coef0)^q has q!/(q−k)! · coef0^(q−k) times the terms of degree k in e^(u·s). */
static void weigh_degrees(SxSum *sum) {
  const SxSeries *series = &sum->series;
  double falling = 1;
  for (gsize k = 0; k < 2 * series->order; k++) {
    double rest = (double)sum->kernel.degree - k;
    double factor = rest < 0 ? 0 : falling * pow(sum->kernel.coef0, rest);
    for (gsize a = 0; a < series->order; a++)
      if (a <= k && k - a < series->order)
        series->moments[a * series->order + k - a] *= factor;
    falling *= MAX(rest, 0);
  }
}

/* Switches to a series where that is cheaper than `sum->cost`. */
static void consider_series(SxSum *sum) {
  SxKernelCapabilities capabilities = sum->kernel.type->capabilities;
  double n_visits = sum->points->count + 2.0 * sum->centres->count + 128;
  if (sum->points->dimensions != 2 || sum->cost < SERIES_POINT_COST * n_visits ||
      !(capabilities & (SX_KERNEL_GAUSSIAN | SX_KERNEL_POLYNOMIAL)))
    return;
  SxSeries series = capabilities & SX_KERNEL_GAUSSIAN ? plan_gaussian(sum) : plan_polynomial(sum);
  double n_terms = series.order * series.order / 2.0;
  for (gsize axis = 0; axis < 2; axis++)
    n_terms -= pow(series.order - series.orders[axis], 2) / 2;
  double each = SERIES_POINT_COST + SERIES_TERM_COST * n_terms;
  if (series.order == 0 || each * n_visits > sum->cost)
    return;
  series.moments = g_new0(double, series.order *series.order);
  sum->series = series;
  sum->cost = each * n_visits;
  sum->block_size = TILE_POINTS * (gsize)ceil(TURN_COST / each / TILE_POINTS);
  /* A sum of less than one turn is most of a warm refit, so it is worth sharing all the same. */
  double turn_cost = CLAMP(each * sum->points->count / 4, TURN_COST / 8, TURN_COST);
  sum->turn_size = TILE_POINTS * (gsize)ceil(turn_cost / each / TILE_POINTS);
}

SxSum *sx_sum_new(const SxKernel *kernel, const SxPoints *points, const SxPoints *centres,
                  const double *weights, double *out) {
  SxSum *sum = g_new(SxSum, 1);
  *sum = (SxSum){*kernel, points, .out = out};
  if (kernel->type->capabilities & SX_KERNEL_IS_DOT && centres->count > 1) {
    collapse(sum, centres, weights);
  } else {
    sum->centres = sx_shared_ref(centres);
    sum->weights = sx_shared_copy(weights, centres->count * sizeof *weights);
  }
  double each = sx_kernel_cost(kernel, points->dimensions);
  sum->cost = each * points->count * sum->centres->count;
  sum->block_size = TILE_CENTRES * (gsize)ceil(TURN_COST / each / TILE_POINTS / TILE_CENTRES);
  double row = each * CLAMP(sum->centres->count, 1, sum->block_size);
  sum->turn_size = TILE_POINTS * (gsize)ceil(TURN_COST / row / TILE_POINTS);
  consider_series(sum);
  return sum;
}

void sx_sum_free(SxSum *sum) {
  sx_shared_unref(sum->centres);
  sx_shared_unref(sum->weights);
  g_free(sum->series.moments);
  g_free(sum);
}

double sx_sum_cost(const SxSum *sum) {
  return sum->cost;
}

static SxSpan take_span(SxSpan whole, gsize skipped, gsize most) {
  return (SxSpan){whole.points, whole.first + skipped, MIN(most, whole.count - skipped)};
}

/* Fills a row of values for each of `others`, and returns the rows' padded length. */
static gsize evaluate(const SxKernel *kernel, SxSpan along, SxSpan others, double *values) {
  along.count += -along.count % SX_POINTS_PADDING;
  sx_kernel_loops()->compare(kernel->type->capabilities & SX_KERNEL_OF_DISTANCE, along, others,
                             values);
  kernel->type->apply(kernel, values, along.count * others.count);
  return along.count;
}

static void add_tile(const SxSum *sum, SxSpan points, SxSpan centres) {
  _Alignas(64) double values[TILE_POINTS * TILE_CENTRES], totals[TILE_POINTS] = {0};
  for (gsize done = 0; done < centres.count; done += TILE_CENTRES) {
    SxSpan some = take_span(centres, done, TILE_CENTRES);
    gsize length = evaluate(&sum->kernel, points, some, values);
    sx_kernel_loops()->combine(values, length, length, sum->weights + some.first, some.count,
                               totals);
  }
  for (gsize i = 0; i < points.count; i++)
    sum->out[points.first + i] += totals[i];
}

/* With too few points to fill a vector, the vectors run along the centres. */
static void add_few(const SxSum *sum, SxSpan points, SxSpan centres) {
  _Alignas(64) double values[TILE_POINTS * TILE_CENTRES];
  for (gsize done = 0; done < centres.count; done += TILE_POINTS) {
    SxSpan some = take_span(centres, done, TILE_POINTS);
    gsize length = evaluate(&sum->kernel, some, points, values);
    for (gsize i = 0; i < points.count; i++)
      sum->out[points.first + i] +=
          sx_kernel_loops()->dot(values + i * length, sum->weights + some.first, some.count);
  }
}

static SxSpan current_block(const SxSum *sum) {
  return take_span((SxSpan){sum->centres, 0, sum->centres->count}, sum->next_centre,
                   sum->block_size);
}

static void take_turn(gsize turn, gpointer data) {
  const SxSum *sum = data;
  SxSpan points = take_span((SxSpan){sum->points, 0, sum->points->count},
                            sum->next_point + turn * sum->turn_size, sum->turn_size);
  if (sum->series.moments)
    sx_series_loops()->accumulate(&sum->series, points, sum->out + points.first);
  else if (sum->points->count <= SX_POINTS_PADDING / 2)
    add_few(sum, points, current_block(sum));
  else
    for (gsize done = 0; done < points.count; done += TILE_POINTS)
      add_tile(sum, take_span(points, done, TILE_POINTS), current_block(sum));
}

/* The series needs every block before it visits the points, and then visits them once. */
static void take_slice(SxSum *sum, SxPool *pool) {
  SxSpan block = current_block(sum);
  gboolean is_last = block.first + block.count == sum->centres->count;
  if (sum->series.moments && sum->next_point == 0) {
    sx_series_loops()->add_centres(&sum->series, block, sum->weights + block.first);
    if (is_last && !sum->series.is_gaussian)
      weigh_degrees(sum);
  }
  if (!sum->series.moments || is_last) {
    gsize n_turns = (sum->points->count - sum->next_point + sum->turn_size - 1) / sum->turn_size;
    n_turns = MIN(n_turns, (gsize)TURNS_PER_CHECK * sx_pool_width(pool));
    sx_pool_for(pool, n_turns, take_turn, sum);
    sum->next_point += n_turns * sum->turn_size;
    if (sum->next_point < sum->points->count)
      return;
  }
  sum->next_point = 0;
  sum->next_centre += block.count;
}

gboolean sx_sum_advance(SxSum *sum, SxBudget budget, SxPool *pool) {
  while (sum->next_centre < sum->centres->count) {
    take_slice(sum, pool);
    if (sx_budget_is_late(budget))
      break;
  }
  return sum->next_centre == sum->centres->count;
}
