/* An active-set Newton method. The members of a small basis move together, straight towards the
 * point where their residuals are level, and one that meets its bound on the way leaves. On arrival
 * the worst violator joins. So its steps do not multiply with C or with poor conditioning, as pair
 * updates do. */
#pragma once

#include "engine/solvers/dual.h"

typedef struct SxNewton SxNewton;

typedef enum {
  SX_NEWTON_BUSY,    /* call sx_newton_prepare() again */
  SX_NEWTON_READY,   /* for sx_newton_step() */
  SX_NEWTON_OPTIMAL, /* within the tolerance */
  SX_NEWTON_FULL,    /* the basis can grow no further */
} SxNewtonState;

/* Borrows its arguments, and works on the arrays in place. The coefficients are always feasible;
 * the residuals agree with them once the state is optimal or full. */
SxNewton *sx_newton_new(const SxDual *dual, double *coefficients, double *residuals,
                        double tolerance);
void sx_newton_free(SxNewton *newton);

/* Does a little of the work between two steps, and moves no coefficient. */
SxNewtonState sx_newton_prepare(SxNewton *newton);

/* Returns the size of the basis. */
gsize sx_newton_step(SxNewton *newton);
