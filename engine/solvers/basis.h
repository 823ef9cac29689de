/* The points that a Newton step moves, with their columns of K and a Cholesky factor of
 * K + ρ·[same group] + δ·I among them. The ρ term vanishes along feasible directions, and makes the
 * matrix definite along the others. The ridge δ damps the step and not the objective: where the
 * members are dependent the step is huge, and a bound cuts it short. */
#pragma once

#include "engine/solvers/dual.h"
#include "engine/solvers/factor.h"

/* Its columns must fit in memory, and a step in a millisecond or two. */
#define SX_MAX_BASIS 1536
#define SX_MAX_BASIS_ENTRIES ((gsize)6 << 20)

static inline gsize sx_basis_capacity(const SxDual *dual) {
  return MIN(MIN(dual->count, SX_MAX_BASIS), SX_MAX_BASIS_ENTRIES / dual->stride);
}

typedef struct {
  guint32 point;
  guint16 slot, group;
} SxMember;

typedef struct {
  const SxDual *dual;
  gsize size, capacity;
  SxMember *members;
  guint8 *is_member;
  gsize group_sizes[SX_MAX_GROUPS];
  double *columns; /* slots 0…size−1 are in use */
  SxFactor factor;
  gboolean is_bent; /* the last member's curvature is negative, and the factor takes it as zero */
  /* Of each member's residual: the level of its group, and the rest through L⁻¹. */
  double levels[SX_MAX_GROUPS];
} SxBasis;

SxBasis sx_basis_new(const SxDual *dual);
void sx_basis_clear(SxBasis *basis);

static inline double *sx_basis_column(const SxBasis *basis, gsize slot) {
  return basis->columns + slot * basis->dual->stride;
}

/* The point becomes the last member, in the last slot, unless it may be refused and depends on the
 * others. Returns whether it did. */
gboolean sx_basis_add(SxBasis *basis, gsize point, gboolean may_refuse);

/* Later members move up, and the last slot fills the hole. */
void sx_basis_remove(SxBasis *basis, gsize position);

/* Sets the levels to the mean residuals of the groups' members. */
void sx_basis_find_levels(SxBasis *basis, const double *residuals);

/* Says how far the members are from their levels: all of them, or that only the last one is. */
void sx_basis_aim(SxBasis *basis, const double *residuals);
void sx_basis_aim_last(SxBasis *basis, double excess);

/* The move of each member that levels their residuals and keeps each group's sum. It is valid
 * until the basis changes. Say afterwards how much of it was made, from 0 to 1. */
const double *sx_basis_direction(SxBasis *basis);
void sx_basis_moved(SxBasis *basis, double length);
