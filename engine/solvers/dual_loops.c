#include "engine/solvers/dual_loops.h"

#include "engine/base/lanes.h"

#include <math.h>

/* Copies of what the loops read, which the compiler then knows that no store changes. */
typedef struct {
  gsize stride;
  const double *c, *v, *lower, *upper;
  const double *groups; /* NULL with one group */
  double group;
} View;

SX_SPECIALISED View view_of(const SxGroupState *state, gboolean grouped) {
  const SxDual *dual = state->dual;
  return (View){dual->stride, state->coefficients,           state->residuals, dual->lower,
                dual->upper,  grouped ? dual->groups : NULL, state->group};
}

SX_SPECIALISED SxMask within_group(const View *view, gsize i, SxMask mask) {
  return view->groups ? mask & (sx_load(view->groups + i) == view->group) : mask;
}

SX_SPECIALISED SxMask can_rise(const View *view, gsize i) {
  return within_group(view, i, sx_load(view->c + i) < sx_load(view->upper + i));
}

SX_SPECIALISED SxMask can_fall(const View *view, gsize i) {
  return within_group(view, i, sx_load(view->c + i) > sx_load(view->lower + i));
}

SX_SPECIALISED SxExtremes scan(View view, gboolean updates, double *residuals, double step,
                               const double *one, const double *other) {
  const SxLanes infinity = sx_splat(INFINITY);
  SxLanes top[2] = {-infinity, -infinity}, bottom[2] = {infinity, infinity};
  for (gsize first = 0; first < view.stride; first += (gsize)2 * SX_LANES) {
    SX_UNROLLED_FOR (way, 2) {
      gsize i = first + way * SX_LANES;
      SxLanes v = sx_load(view.v + i);
      if (updates)
        v -= step * (sx_load(one + i) - sx_load(other + i));
      top[way] = sx_max(top[way], sx_select(can_rise(&view, i), v, -infinity));
      bottom[way] = sx_min(bottom[way], sx_select(can_fall(&view, i), v, infinity));
      if (updates)
        sx_store(residuals + i, v);
    }
  }
  return (SxExtremes){sx_lanes_max(sx_max(top[0], top[1])),
                      -sx_lanes_max(-sx_min(bottom[0], bottom[1]))};
}

static SxExtremes find_extremes(const SxGroupState *state) {
  return scan(view_of(state, state->dual->n_groups > 1), FALSE, NULL, 0, NULL, NULL);
}

static SxExtremes update_extremes(const SxGroupState *state, double *residuals, double step,
                                  const double *one, const double *other) {
  if (state->dual->n_groups > 1)
    return scan(view_of(state, TRUE), TRUE, residuals, step, one, other);
  return scan(view_of(state, FALSE), TRUE, residuals, step, one, other);
}

static gsize locate(const SxGroupState *state, gboolean rising, double residual) {
  View view = view_of(state, TRUE);
  for (gsize i = 0; i < view.stride; i += SX_LANES) {
    guint found = sx_mask_bits(sx_load(view.v + i) == residual);
    if (G_UNLIKELY(found))
      found &= sx_mask_bits(rising ? can_rise(&view, i) : can_fall(&view, i));
    if (G_UNLIKELY(found))
      return i + __builtin_ctz(found);
  }
  g_assert_not_reached();
}

SX_SPECIALISED gsize search_partners(View view, const double *diagonal, gsize first,
                                     const double *column) {
  const double top = view.v[first], own = diagonal[first];
  SxLanes best = {0}, best_at = {0}, at = sx_lane_numbers();
  for (gsize i = 0; i < view.stride; i += SX_LANES, at += SX_LANES) {
    SxLanes difference = sx_max(top - sx_load(view.v + i), sx_splat(0));
    SxLanes curvature = own + sx_load(diagonal + i) - 2 * sx_load(column + i);
    SxLanes gain = difference * difference / sx_max(curvature, sx_splat(SX_SMALLEST_CURVATURE));
    gain = sx_keep(can_fall(&view, i), gain);
    best_at = sx_max(best_at, sx_keep(gain > best, at));
    best = sx_max(best, gain);
  }
  return (gsize)-sx_lanes_max(sx_select(best == sx_lanes_max(best), -best_at, sx_splat(-INFINITY)));
}

static gsize find_partner(const SxGroupState *state, gsize i, const double *column) {
  const double *diagonal = state->dual->gram->diagonal;
  if (state->dual->n_groups > 1)
    return search_partners(view_of(state, TRUE), diagonal, i, column);
  return search_partners(view_of(state, FALSE), diagonal, i, column);
}

static SxDualSums add_up(const SxGroupState *state) {
  View view = view_of(state, state->dual->n_groups > 1);
  SxLanes linear = {0}, quadratic = {0}, mass = {0}, n_free = {0}, n_nonzero = {0},
          free_residuals = {0};
  for (gsize i = 0; i < view.stride; i += SX_LANES) {
    SxLanes c = sx_keep(within_group(&view, i, ~(SxMask){0}), sx_load(view.c + i));
    SxLanes v = sx_load(view.v + i), t = sx_load(state->dual->targets + i);
    SxMask is_free = can_rise(&view, i) & can_fall(&view, i);
    linear += c * t;
    quadratic += c * (t - v);
    mass += sx_abs(c);
    n_free += sx_keep(is_free, sx_splat(1));
    n_nonzero += sx_keep(c != 0, sx_splat(1));
    free_residuals += sx_keep(is_free, v);
  }
  return (SxDualSums){
      sx_lanes_sum(linear), sx_lanes_sum(quadratic),          sx_lanes_sum(mass),
      sx_lanes_sum(n_free), sx_lanes_sum(n_nonzero - n_free), sx_lanes_sum(free_residuals)};
}

/* Compensated, since in sorted data the errors of a plain sum all lean one way. */
static double add_coefficients(const SxGroupState *state, double *mass) {
  View view = view_of(state, state->dual->n_groups > 1);
  SxLanes sum = {0}, lost = {0}, magnitudes = {0};
  for (gsize i = 0; i < view.stride; i += SX_LANES) {
    SxLanes c = sx_keep(within_group(&view, i, ~(SxMask){0}), sx_load(view.c + i));
    SxLanes next = sum + c;
    lost += c - (next - sum);
    sum = next;
    magnitudes += sx_abs(c);
  }
  *mass = sx_lanes_sum(magnitudes);
  return sx_lanes_sum(sum + lost);
}

static SxShortfall find_shortfall(const SxGroupState *state, double bias, double tolerance) {
  View view = view_of(state, state->dual->n_groups > 1);
  SxLanes gap = {0}, n_violators = {0};
  for (gsize i = 0; i < view.stride; i += SX_LANES) {
    SxLanes excess = sx_load(view.v + i) - bias;
    SxMask rises = can_rise(&view, i), falls = can_fall(&view, i);
    SxLanes bound = sx_select(excess > 0, sx_load(view.upper + i), sx_load(view.lower + i));
    gap += sx_keep((rises | falls) & (excess != 0), excess * (bound - sx_load(view.c + i)));
    SxMask violates =
        (rises & ~falls & (excess > tolerance)) | (falls & ~rises & (excess < -tolerance));
    n_violators += sx_keep(violates, sx_splat(1));
  }
  return (SxShortfall){sx_lanes_sum(gap), sx_lanes_sum(n_violators)};
}

static gsize list_violators(const SxGroupState *state, double bias, double least, guint32 *points) {
  View view = view_of(state, state->dual->n_groups > 1);
  gsize count = 0;
  for (gsize i = 0; i < view.stride; i += SX_LANES) {
    SxLanes excess = sx_load(view.v + i) - bias;
    guint found = sx_mask_bits((can_rise(&view, i) & (excess > least)) |
                               (can_fall(&view, i) & (excess < -least)));
    for (; found; found &= found - 1)
      points[count++] = i + __builtin_ctz(found);
  }
  return count;
}

const SxDualLoops SX_LOOPS(sx_dual_loops) = {find_extremes,  update_extremes, locate,
                                             find_partner,   add_up,          add_coefficients,
                                             find_shortfall, list_violators};
