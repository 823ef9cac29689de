#include "engine/solvers/basis.h"

#include "engine/kernels/kernel_loops.h"

#include <math.h>
#include <string.h>

/* Both relative to ρ. */
#define RIDGE 1e-14
#define DEPENDENT_PIVOT 1e-13

/* The factor's first sides are the groups' indicators, and this one is the residuals. */
#define RESIDUAL_SIDE SX_MAX_GROUPS

SxBasis sx_basis_new(const SxDual *dual) {
  gsize capacity = sx_basis_capacity(dual);
  return (SxBasis){
      .dual = dual,
      .capacity = capacity,
      .members = g_new(SxMember, capacity),
      .is_member = g_new0(guint8, dual->count),
      .columns = g_aligned_alloc(capacity, dual->stride * sizeof(double), 64),
  };
}

void sx_basis_clear(SxBasis *basis) {
  sx_factor_clear(&basis->factor);
  g_free(basis->members);
  g_free(basis->is_member);
  g_aligned_free(basis->columns);
}

gboolean sx_basis_add(SxBasis *basis, gsize point, gboolean may_refuse) {
  SxMember member = {point, basis->size, (guint16)basis->dual->groups[point]};
  double *column = sx_basis_column(basis, member.slot), *row = sx_factor_prepare(&basis->factor);
  double rho = MAX(basis->dual->gram->largest, 1e-100), shifts[SX_MAX_GROUPS] = {0};
  shifts[member.group] = rho;
  sx_gram_column(basis->dual->gram, point, column);
  for (gsize k = 0; k < basis->size; k++)
    row[k] = column[basis->members[k].point] + shifts[basis->members[k].group];
  sx_factor_loops()->solve(&basis->factor, row);
  double pivot = column[point] + rho - sx_kernel_loops()->dot(row, row, basis->size);
  if (may_refuse && pivot < DEPENDENT_PIVOT * rho)
    return FALSE;
  basis->is_bent = basis->dual->gram->kernel.indefinite && pivot < 0;
  basis->members[basis->size++] = member;
  basis->is_member[point] = TRUE;
  basis->group_sizes[member.group]++;
  double entries[SX_FACTOR_SIDES] = {0};
  entries[member.group] = 1;
  sx_factor_append(&basis->factor, sqrt(MAX(pivot, 0) + RIDGE * rho), entries);
  return TRUE;
}

void sx_basis_remove(SxBasis *basis, gsize position) {
  SxMember member = basis->members[position];
  gsize size = --basis->size;
  basis->is_bent &= position < size;
  sx_factor_loops()->remove(&basis->factor, position);
  memmove(basis->members + position, basis->members + position + 1,
          (size - position) * sizeof member);
  basis->is_member[member.point] = FALSE;
  if (--basis->group_sizes[member.group] == 0)
    memset(basis->factor.sides[member.group], 0, size * sizeof(double));
  if (member.slot == size)
    return;
  memcpy(sx_basis_column(basis, member.slot), sx_basis_column(basis, size),
         basis->dual->stride * sizeof(double));
  SxMember *owner = basis->members + size - 1;
  while (owner->slot != size)
    owner--;
  owner->slot = member.slot;
}

void sx_basis_find_levels(SxBasis *basis, const double *residuals) {
  double all = 0, second = 0;
  for (gsize k = 0; k < basis->size; k++) {
    all += residuals[basis->members[k].point];
    second += basis->members[k].group * residuals[basis->members[k].point];
  }
  basis->levels[0] = (all - second) / MAX(basis->group_sizes[0], 1);
  basis->levels[1] = second / MAX(basis->group_sizes[1], 1);
}

void sx_basis_aim(SxBasis *basis, const double *residuals) {
  double *side = basis->factor.sides[RESIDUAL_SIDE];
  for (gsize k = 0; k < basis->size; k++)
    side[k] = residuals[basis->members[k].point] - basis->levels[basis->members[k].group];
  sx_factor_loops()->solve(&basis->factor, side);
}

void sx_basis_aim_last(SxBasis *basis, double excess) {
  double *side = memset(basis->factor.sides[RESIDUAL_SIDE], 0, basis->size * sizeof(double));
  side[basis->size - 1] = excess * basis->factor.inverse[basis->size - 1];
}

/* Moves the indicators' share of the residual side into the levels. */
static void project(SxBasis *basis) {
  double (*dot)(const double *, const double *, gsize) = sx_kernel_loops()->dot;
  double *side = basis->factor.sides[RESIDUAL_SIDE];
  const double *first = basis->factor.sides[0], *second = basis->factor.sides[1];
  gsize size = basis->size;
  /* An absent group has a zero side, and gets a share of zero. */
  double first_norm = basis->group_sizes[0] ? dot(first, first, size) : 1;
  double shares[] = {dot(first, side, size) / first_norm, 0};
  if (basis->group_sizes[1]) {
    double overlap = dot(first, second, size), lean = overlap / first_norm;
    shares[1] = (dot(second, side, size) - overlap * shares[0]) /
                (dot(second, second, size) - overlap * lean);
    shares[0] -= lean * shares[1];
  }
  for (gsize k = 0; k < size; k++)
    side[k] -= shares[0] * first[k] + shares[1] * second[k];
  basis->levels[0] += shares[0];
  basis->levels[1] += shares[1];
}

const double *sx_basis_direction(SxBasis *basis) {
  SxFactor *factor = &basis->factor;
  project(basis);
  double *direction =
      memcpy(factor->scratch, factor->sides[RESIDUAL_SIDE], factor->stride * sizeof(double));
  sx_factor_loops()->solve_transposed(factor, direction);
  /* Rounding would let the sums wander, so the last member of each group balances the others. */
  for (guint group = 0; group < SX_MAX_GROUPS; group++) {
    if (basis->group_sizes[group] == 0)
      continue;
    gsize last = basis->size - 1;
    while (basis->members[last].group != group)
      last--;
    double sum = 0;
#pragma omp simd reduction(+ : sum)
    for (gsize k = 0; k < last; k++)
      sum += basis->members[k].group == group ? direction[k] : 0;
    direction[last] = -sum;
  }
  return direction;
}

void sx_basis_moved(SxBasis *basis, double length) {
  double *side = basis->factor.sides[RESIDUAL_SIDE];
  for (gsize k = 0; k < basis->size; k++)
    side[k] *= 1 - length;
}
