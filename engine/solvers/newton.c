#include "engine/solvers/newton.h"

#include "engine/kernels/kernel_loops.h"
#include "engine/solvers/basis.h"
#include "engine/solvers/dual_loops.h"

#include <math.h>
#include <string.h>

#define SHORTLIST 64

/* With fewer entries in the basis's columns, a shortlist saves nothing. */
#define SHORTLIST_PAYS 8000

/* Of the basis's columns: enough work to be worth waking a thread for. */
#define ENTRIES_PER_TURN 400000

/* Shares of the worst violation: to get on the shortlist, and to be taken from it. */
#define LISTED_SHARE 0.1
#define TAKEN_SHARE 0.05

/* Some of the violators, whose residuals are much cheaper to follow than everyone's. */
typedef struct {
  gsize count;
  guint32 *points;
  double residuals[SHORTLIST];
  double *columns; /* their entries of the column in each slot */
  double least;    /* a smaller violation is not worth a step */
} Shortlist;

struct SxNewton {
  double *coefficients, *residuals;
  double tolerance;
  SxBasis basis;
  double *owed;    /* for each slot, how much of its column the residuals have yet to add */
  gsize n_offered; /* to the first basis */
  gboolean is_moving;
  Shortlist shortlist;
  SxGroupState states[SX_MAX_GROUPS];
};

SxNewton *sx_newton_new(const SxDual *dual, double *coefficients, double *residuals,
                        double tolerance) {
  SxNewton *newton = g_new(SxNewton, 1);
  *newton = (SxNewton){coefficients, residuals, tolerance, sx_basis_new(dual)};
  newton->owed = g_new0(double, newton->basis.capacity);
  for (guint group = 0; group < SX_MAX_GROUPS; group++)
    newton->states[group] = (SxGroupState){dual, group, coefficients, residuals};
  return newton;
}

void sx_newton_free(SxNewton *newton) {
  sx_basis_clear(&newton->basis);
  g_free(newton->owed);
  g_free(newton->shortlist.points);
  g_aligned_free(newton->shortlist.columns);
  g_free(newton);
}

static void copy_to_shortlist(SxNewton *self, gsize slot) {
  const Shortlist *list = &self->shortlist;
  const double *column = sx_basis_column(&self->basis, slot);
  for (gsize k = 0; list->count > 0 && k < SHORTLIST; k++)
    list->columns[slot * SHORTLIST + k] = k < list->count ? column[list->points[k]] : 0;
}

static void draw_up_shortlist(SxNewton *self, gsize worst) {
  const SxBasis *basis = &self->basis;
  Shortlist *list = &self->shortlist;
  guint group = (guint)basis->dual->groups[worst];
  if (basis->size * basis->dual->stride < SHORTLIST_PAYS || basis->group_sizes[group] < 2)
    return;
  if (!list->points) {
    list->points = g_new(guint32, basis->dual->count);
    list->columns = g_aligned_alloc(basis->capacity, SHORTLIST * sizeof(double), 64);
  }
  double violation = fabs(self->residuals[worst] - basis->levels[group]);
  list->least = MAX(TAKEN_SHARE * violation, self->tolerance / 2);
  gsize count =
      sx_dual_loops()->list_violators(&self->states[group], basis->levels[group],
                                      MAX(LISTED_SHARE * violation, list->least), list->points);
  /* An even sample, since the very worst are all neighbours, which one step cures. */
  list->count = MIN(count, SHORTLIST);
  for (gsize k = 0; k < list->count; k++) {
    list->points[k] = list->points[k * count / list->count];
    list->residuals[k] = self->residuals[list->points[k]];
  }
  for (gsize slot = 0; slot < basis->size; slot++)
    copy_to_shortlist(self, slot);
}

static gboolean aim_from_shortlist(SxNewton *self) {
  SxBasis *basis = &self->basis;
  const SxDual *dual = basis->dual;
  const Shortlist *list = &self->shortlist;
  if (list->count == 0 || basis->size == basis->capacity)
    return FALSE;
  double residuals[SHORTLIST], worst = 0,
                               level = basis->levels[(guint)dual->groups[list->points[0]]];
  memcpy(residuals, list->residuals, sizeof residuals);
  sx_kernel_loops()->combine(list->columns, SHORTLIST, SHORTLIST, self->owed, basis->size,
                             residuals);
  gsize violator = 0;
  for (gsize k = 0; k < list->count; k++) {
    gsize point = list->points[k];
    double excess = residuals[k] - level;
    if (fabs(excess) > fabs(worst) && !basis->is_member[point] &&
        self->coefficients[point] != (excess > 0 ? dual->upper : dual->lower)[point]) {
      worst = excess;
      violator = point;
    }
  }
  if (fabs(worst) <= list->least)
    return FALSE;
  sx_basis_add(basis, violator, FALSE);
  copy_to_shortlist(self, basis->size - 1);
  sx_basis_aim_last(basis, worst);
  return TRUE;
}

/* Returns FALSE if there is none beyond the tolerance. */
static gboolean find_violator(const SxNewton *self, gsize *violator) {
  const SxBasis *basis = &self->basis;
  double worst = 0;
  for (guint group = 0; group < basis->dual->n_groups; group++) {
    SxExtremes extremes = sx_dual_loops()->find_extremes(&self->states[group]);
    if (extremes.top - extremes.bottom <= MAX(self->tolerance, worst))
      continue;
    worst = extremes.top - extremes.bottom;
    gboolean rising = basis->group_sizes[group] == 0 ||
                      extremes.top - basis->levels[group] >= basis->levels[group] - extremes.bottom;
    *violator = sx_dual_loops()->locate(&self->states[group], rising,
                                        rising ? extremes.top : extremes.bottom);
  }
  return worst > 0;
}

static gsize stretch_of(const SxBasis *basis) {
  return SX_POINTS_PADDING * (ENTRIES_PER_TURN / SX_POINTS_PADDING / (basis->size + 1));
}

static void settle_stretch(gsize turn, gpointer data) {
  const SxNewton *self = data;
  const SxBasis *basis = &self->basis;
  gsize stride = basis->dual->stride, first = turn * stretch_of(basis);
  sx_kernel_loops()->combine(basis->columns + first, stride, MIN(stretch_of(basis), stride - first),
                             self->owed, basis->size, self->residuals + first);
}

static SxNewtonState aim_from_all(SxNewton *self) {
  SxBasis *basis = &self->basis;
  sx_pool_for(basis->dual->pool, (basis->dual->stride - 1) / stretch_of(basis) + 1, settle_stretch,
              self);
  memset(self->owed, 0, basis->size * sizeof *self->owed);
  self->shortlist.count = 0;
  sx_basis_find_levels(basis, self->residuals);
  gsize violator = 0;
  if (!find_violator(self, &violator))
    return SX_NEWTON_OPTIMAL;
  if (!basis->is_member[violator] && basis->size == basis->capacity)
    return SX_NEWTON_FULL;
  if (!basis->is_member[violator])
    sx_basis_add(basis, violator, FALSE);
  sx_basis_aim(basis, self->residuals);
  draw_up_shortlist(self, violator);
  return SX_NEWTON_READY;
}

SxNewtonState sx_newton_prepare(SxNewton *newton) {
  SxBasis *basis = &newton->basis;
  while (newton->n_offered < basis->dual->count) {
    gsize point = newton->n_offered++;
    if (G_UNLIKELY(sx_dual_is_free(basis->dual, point, newton->coefficients[point])) &&
        basis->size < basis->capacity) {
      sx_basis_add(basis, point, TRUE);
      return SX_NEWTON_BUSY;
    }
  }
  SxNewtonState state =
      newton->is_moving || aim_from_shortlist(newton) ? SX_NEWTON_READY : aim_from_all(newton);
  newton->is_moving = state == SX_NEWTON_READY;
  return state;
}

static void leave(SxNewton *self, gsize position) {
  SxBasis *basis = &self->basis;
  Shortlist *list = &self->shortlist;
  SxMember member = basis->members[position];
  double *owed = self->owed + member.slot;
  sx_kernel_loops()->combine(sx_basis_column(basis, member.slot), 0, basis->dual->stride, owed, 1,
                             self->residuals);
  for (gsize k = 0; k < list->count; k++)
    list->residuals[k] += *owed * list->columns[(gsize)member.slot * SHORTLIST + k];
  sx_basis_remove(basis, position);
  *owed = self->owed[basis->size];
  self->owed[basis->size] = 0;
  /* A group without members has no level to judge the shortlist by. */
  if (basis->group_sizes[member.group] == 0)
    list->count = 0;
  copy_to_shortlist(self, member.slot);
}

gsize sx_newton_step(SxNewton *newton) {
  SxBasis *basis = &newton->basis;
  const double *direction = sx_basis_direction(basis);
  const double *bounds[] = {basis->dual->lower, basis->dual->upper};
  double *c = newton->coefficients, length = 1;
  gsize size = basis->size, blocker = size;
  for (gsize k = 0; k < size; k++) {
    gsize point = basis->members[k].point;
    double room = fabs(bounds[direction[k] > 0][point] - c[point]);
    if (G_UNLIKELY(room < length * fabs(direction[k]))) {
      length = room / fabs(direction[k]);
      blocker = k;
    }
  }
  for (gsize k = 0; k < size; k++) {
    SxMember member = basis->members[k];
    double moved = c[member.point] + length * direction[k];
    moved = MAX(moved, bounds[0][member.point]);
    moved = MIN(moved, bounds[1][member.point]);
    if (G_UNLIKELY(k == blocker))
      moved = bounds[direction[k] > 0][member.point];
    newton->owed[member.slot] += c[member.point] - moved;
    c[member.point] = moved;
  }
  sx_basis_moved(basis, length);
  if (blocker < size)
    leave(newton, blocker);
  newton->is_moving = blocker < size && basis->size > 0;
  /* Overstated curvature keeps a step uphill, but stops it short. The member can join again. */
  if (!newton->is_moving && basis->is_bent) {
    newton->shortlist.count = 0;
    leave(newton, basis->size - 1);
  }
  return basis->size;
}
