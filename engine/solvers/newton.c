/* The factor is of K + ρ·[same group] + δ·I over the basis. The ρ term vanishes along feasible
 * directions and makes the matrix definite along the others. The ridge δ only damps the step, not
 * the objective: where the basis is dependent the step is huge, and a bound cuts it short. */
#include "engine/solvers/newton.h"

#include "engine/kernels/kernel_loops.h"
#include "engine/solvers/dual_loops.h"
#include "engine/solvers/factor.h"

#include <math.h>
#include <string.h>

/* Both relative to ρ. */
#define RIDGE 1e-14
#define DEPENDENT_PIVOT 1e-13

/* The factor's first sides are the groups' indicators, and this one is the residuals. */
#define RESIDUAL_SIDE SX_MAX_GROUPS

typedef struct {
  guint32 point;
  guint16 slot, group;
} Member;

#define SHORTLIST ((gsize)32)
/* Some of the violators, whose residuals are much cheaper to follow than everyone's. */
typedef struct {
  gsize count;
  guint32 *points;
  double residuals[256];
  double *columns; /* their entries of each slot's column */
  double least;    /* a smaller violation is not worth a step */
} Shortlist;

struct SxNewton {
  const SxDual *dual;
  double *coefficients, *residuals;
  double tolerance, rho;
  SxFactor factor;
  gsize capacity;
  Member *members; /* in the factor's order */
  guint8 *is_member;
  gsize group_sizes[SX_MAX_GROUPS];
  double *columns; /* of K, one slot for each member */
  double *owed;    /* by slot: what the residuals have yet to add of each column */
  gsize n_loaded;  /* points that have been offered to the first basis */
  gboolean is_moving;
  double levels[SX_MAX_GROUPS]; /* the residual that each group's members share, or head for */
  Shortlist shortlist;
};

SxNewton *sx_newton_new(const SxDual *dual, double *coefficients, double *residuals,
                        double tolerance) {
  gsize capacity = MIN(MIN(dual->count, SX_MAX_BASIS),
                       (30 << 20) / 8 / dual->stride * (dual->stride > 8000 ? 2 : 1));
  SxNewton *self = g_new(SxNewton, 1);
  *self = (SxNewton){
      .dual = dual,
      .coefficients = coefficients,
      .residuals = residuals,
      .tolerance = tolerance,
      .rho = MAX(dual->gram->largest, 1e-100),
      .capacity = capacity,
      .members = g_new(Member, capacity),
      .is_member = g_new0(guint8, dual->count),
      .columns = g_aligned_alloc(capacity, dual->stride * sizeof(double), 64),
      .shortlist = {.points = g_new(guint32, dual->count),
                    .columns = g_aligned_alloc(capacity, SHORTLIST * sizeof(double), 64)},
      .owed = g_new0(double, capacity),
  };
  return self;
}

void sx_newton_free(SxNewton *newton) {
  sx_factor_clear(&newton->factor);
  g_free(newton->members);
  g_free(newton->is_member);
  g_aligned_free(newton->columns);
  g_free(newton->owed);
  g_free(newton->shortlist.points);
  g_aligned_free(newton->shortlist.columns);
  g_free(newton);
}

static double *column_in(const SxNewton *self, gsize slot) {
  return self->columns + slot * self->dual->stride;
}

static void copy_to_shortlist(SxNewton *self, gsize slot) {
  Shortlist *list = &self->shortlist;
  const double *column = column_in(self, slot);
  double *entries = list->columns + slot * SHORTLIST;
  for (gsize k = 0; k < list->count; k++)
    entries[k] = column[list->points[k]];
  for (gsize k = list->count; k < SHORTLIST && list->count; k++)
    entries[k] = 0;
}

/* Leaves the point out if its pivot, relative to ρ, is below `least`. */
static void join(SxNewton *self, gsize point, double least) {
  SxFactor *factor = &self->factor;
  Member member = {point, factor->size, (guint16)self->dual->groups[point]};
  double *column = column_in(self, member.slot), *row = sx_factor_prepare(factor);
  sx_gram_column(self->dual->gram, point, column);
  for (gsize k = 0; k < factor->size; k++)
    row[k] = column[self->members[k].point] + (self->members[k].group == member.group) * self->rho;
  sx_factor_loops()->solve(factor, row);
  double pivot = column[point] + self->rho - sx_kernel_loops()->dot(row, row, factor->size);
  if (pivot < least * self->rho)
    return;
  self->members[factor->size] = member;
  self->is_member[point] = TRUE;
  copy_to_shortlist(self, member.slot);
  self->group_sizes[member.group]++;
  double entries[SX_FACTOR_SIDES] = {0};
  entries[member.group] = 1;
  sx_factor_append(factor, sqrt(MAX(pivot, 0) + RIDGE * self->rho), entries);
}

static void leave(SxNewton *self, gsize position) {
  SxFactor *factor = &self->factor;
  Member member = self->members[position];
  gsize stride = self->dual->stride;
  double *column = column_in(self, member.slot);
  sx_kernel_loops()->combine(column, stride, self->owed + member.slot, 1, self->residuals);
  Shortlist *list = &self->shortlist;
  for (gsize k = 0; k < list->count; k++)
    list->residuals[k] += self->owed[member.slot] * list->columns[member.slot * SHORTLIST + k];
  sx_factor_loops()->remove(factor, position);
  memmove(self->members + position, self->members + position + 1,
          (factor->size - position) * sizeof member);
  self->is_member[member.point] = FALSE;
  if (--self->group_sizes[member.group] == 0) {
    memset(factor->sides[member.group], 0, factor->size * sizeof(double));
    list->count = 0;
  }

  /* The last slot fills the hole. */
  self->owed[member.slot] = self->owed[factor->size];
  self->owed[factor->size] = 0;
  for (gsize k = 0; k < factor->size; k++) {
    if (self->members[k].slot == factor->size) {
      self->members[k].slot = member.slot;
      memcpy(column, column_in(self, factor->size), stride * sizeof *column);
      copy_to_shortlist(self, member.slot);
    }
  }
}

/* Each group's mean residual over the basis. */
static void find_levels(const SxNewton *self, double levels[SX_MAX_GROUPS]) {
  double all = 0, second = 0;
  for (gsize k = 0; k < self->factor.size; k++) {
    all += self->residuals[self->members[k].point];
    second += self->members[k].group * self->residuals[self->members[k].point];
  }
  levels[0] = (all - second) / MAX(self->group_sizes[0], 1);
  levels[1] = second / MAX(self->group_sizes[1], 1);
}

/* Returns FALSE if there is none beyond the tolerance. */
static gboolean find_violator(const SxNewton *self, const double *levels, gsize *violator) {
  double worst = 0;
  for (guint group = 0; group < self->dual->n_groups; group++) {
    SxGroupState state = {self->dual, group, self->coefficients, self->residuals};
    SxExtremes extremes = sx_dual_loops()->find_extremes(state);
    if (extremes.top - extremes.bottom <= MAX(self->tolerance, worst))
      continue;
    worst = extremes.top - extremes.bottom;
    gboolean rising = self->group_sizes[group] == 0 ||
                      extremes.top - levels[group] >= levels[group] - extremes.bottom;
    *violator = sx_dual_loops()->locate(state, rising, rising ? extremes.top : extremes.bottom);
  }
  return worst > 0;
}

static void draw_up_shortlist(SxNewton *self, gsize worst) {
  Shortlist *list = &self->shortlist;
  guint group = (guint)self->dual->groups[worst];
  if (self->factor.size * self->dual->stride < 10000 || self->group_sizes[group] < 2)
    return;
  double violation = fabs(self->residuals[worst] - self->levels[group]);
  list->least = MAX(0.05 * violation, self->tolerance / 2);
  gsize count = sx_dual_loops()->list_violators(
      (SxGroupState){self->dual, group, self->coefficients, self->residuals}, self->levels[group],
      MAX(0.1 * violation, self->tolerance / 2), list->points);
  /* The very worst are all neighbours, which one step cures. */
  list->count = MIN(count, SHORTLIST);
  for (gsize k = 0; k < list->count; k++) {
    list->points[k] = list->points[k * count / list->count];
    list->residuals[k] = self->residuals[list->points[k]];
  }
  for (gsize slot = 0; slot < self->factor.size; slot++)
    copy_to_shortlist(self, slot);
}

static gboolean aim_from_shortlist(SxNewton *self) {
  Shortlist *list = &self->shortlist;
  SxFactor *factor = &self->factor;
  if (list->count == 0 || factor->size == self->capacity)
    return FALSE;
  double residuals[256], worst = 0;
  memcpy(residuals, list->residuals, SHORTLIST * 8);
  sx_kernel_loops()->combine(list->columns, SHORTLIST, self->owed, factor->size, residuals);
  gsize violator = 0;
  for (gsize k = 0; k < list->count; k++) {
    gsize point = list->points[k];
    double excess = residuals[k] - self->levels[(guint)self->dual->groups[point]];
    double bound = excess > 0 ? self->dual->upper[point] : self->dual->lower[point];
    if (fabs(excess) > fabs(worst) && self->coefficients[point] != bound &&
        !self->is_member[point]) {
      worst = excess;
      violator = point;
    }
  }
  if (fabs(worst) <= list->least)
    return FALSE;
  join(self, violator, -INFINITY);
  memset(factor->sides[RESIDUAL_SIDE], 0, factor->size * sizeof(double));
  factor->sides[RESIDUAL_SIDE][factor->size - 1] = worst * factor->inverse[factor->size - 1];
  self->is_moving = TRUE;
  return TRUE;
}

static SxNewtonState aim(SxNewton *self) {
  SxFactor *factor = &self->factor;
  sx_kernel_loops()->combine(self->columns, self->dual->stride, self->owed, factor->size,
                             self->residuals);
  memset(self->owed, 0, factor->size * sizeof *self->owed);
  double *levels = self->levels;
  self->shortlist.count = 0;
  find_levels(self, levels);
  gsize violator = 0;
  if (!find_violator(self, levels, &violator))
    return SX_NEWTON_OPTIMAL;
  if (!self->is_member[violator] && factor->size == self->capacity)
    return SX_NEWTON_FULL;
  if (!self->is_member[violator])
    join(self, violator, -INFINITY);

  double *side = factor->sides[RESIDUAL_SIDE];
  for (gsize k = 0; k < factor->size; k++)
    side[k] = self->residuals[self->members[k].point] - levels[self->members[k].group];
  sx_factor_loops()->solve(factor, side);
  self->is_moving = TRUE;
  draw_up_shortlist(self, violator);
  return SX_NEWTON_READY;
}

SxNewtonState sx_newton_prepare(SxNewton *newton) {
  while (newton->n_loaded < newton->dual->count && newton->factor.size < newton->capacity) {
    gsize point = newton->n_loaded++;
    if (sx_dual_is_free(newton->dual, point, newton->coefficients[point])) {
      join(newton, point, DEPENDENT_PIVOT);
      return SX_NEWTON_BUSY;
    }
  }
  newton->n_loaded = newton->dual->count;
  return newton->is_moving || aim_from_shortlist(newton) ? SX_NEWTON_READY : aim(newton);
}

/* Takes the indicators' share out of the residual side, so that each group keeps its sum. */
static void project(SxNewton *self) {
  SxFactor *factor = &self->factor;
  double (*dot)(const double *, const double *, gsize) = sx_kernel_loops()->dot;
  double *side = factor->sides[RESIDUAL_SIDE];
  const double *first = factor->sides[0], *second = factor->sides[1];
  gsize size = factor->size;
  /* An absent group has a zero side, and gets a share of zero. */
  double first_norm = self->group_sizes[0] ? dot(first, first, size) : 1;
  double shares[] = {dot(first, side, size) / first_norm, 0};
  if (self->group_sizes[1]) {
    double overlap = dot(first, second, size), lean = overlap / first_norm;
    shares[1] = (dot(second, side, size) - overlap * shares[0]) /
                (dot(second, second, size) - overlap * lean);
    shares[0] -= lean * shares[1];
  }
  for (gsize k = 0; k < size; k++)
    side[k] -= shares[0] * first[k] + shares[1] * second[k];
  self->levels[0] += shares[0];
  self->levels[1] += shares[1];
}

static const double *find_direction(SxNewton *self) {
  SxFactor *factor = &self->factor;
  project(self);
  double *direction =
      memcpy(factor->scratch, factor->sides[RESIDUAL_SIDE], factor->stride * sizeof(double));
  sx_factor_loops()->solve_transposed(factor, direction);
  /* Rounding would otherwise let the sums wander. */
  for (guint group = 0; group < self->dual->n_groups; group++) {
    double sum = 0;
    for (gsize k = 0; k < factor->size; k++)
      sum += (self->members[k].group == group) * direction[k];
    double mean = sum / MAX(self->group_sizes[group], 1);
    for (gsize k = 0; k < factor->size; k++)
      direction[k] -= (self->members[k].group == group) * mean;
  }
  return direction;
}

void sx_newton_step(SxNewton *newton) {
  const double *direction = find_direction(newton);
  const double *bounds[] = {newton->dual->lower, newton->dual->upper};
  double *c = newton->coefficients, length = 1;
  gsize size = newton->factor.size, blocker = size;
  for (gsize k = 0; k < size; k++) {
    gsize point = newton->members[k].point;
    double room = fabs(bounds[direction[k] > 0][point] - c[point]);
    if (room < length * fabs(direction[k])) {
      length = room / fabs(direction[k]);
      blocker = k;
    }
  }
  for (gsize k = 0; k < size; k++) {
    gsize point = newton->members[k].point;
    double moved = MIN(MAX(c[point] + length * direction[k], bounds[0][point]), bounds[1][point]);
    if (k == blocker)
      moved = bounds[direction[k] > 0][point];
    newton->owed[newton->members[k].slot] += c[point] - moved;
    c[point] = moved;
    newton->factor.sides[RESIDUAL_SIDE][k] *= 1 - length;
  }
  if (blocker < size)
    leave(newton, blocker);
  newton->is_moving = blocker < size && newton->factor.size > 0;
}
