/* Steppable solvers of the general dual. Like a stepper's, their states never depend on budgets,
 * caches, threads or clones. */
#pragma once

#include "engine/model/event.h"
#include "engine/solvers/dual.h"

typedef struct SxSolver SxSolver;

typedef enum {
  SX_SOLVER_RUNNING,
  SX_SOLVER_OPTIMAL,
  SX_SOLVER_ROUNDING, /* rounding keeps the violation above the tolerance */
  SX_SOLVER_STEP_LIMIT,
} SxSolverOutcome;

/* The functions see a solver whose residuals are up to date, and only its own part of it. */
typedef struct {
  SxDescriptor about;
  gsize size; /* of the zeroed struct that begins with an SxSolver */
  /* Events name points by index. */
  void (*step)(SxSolver *solver, SxBudget budget, SxEvent *event);
  /* Gives a bytewise copy of a solver its own memory. */
  void (*unshare)(SxSolver *copy);
  void (*clear)(SxSolver *solver);
} SxSolverType;

struct SxSolver {
  const SxSolverType *type;
  const SxDual *dual;
  SxSolverOutcome outcome;
  guint64 steps;
  /* These two always agree. Until a start's residuals are known, they describe c = 0. */
  double *coefficients, *residuals;
  double *destination; /* coefficients that wait for their residuals, or NULL */
  SxSum *sum;
  double *product;
};

/* The registry, and the parameters that every solver obeys. */
extern const SxParamSpec sx_solver_param, sx_tolerance_param, sx_solver_steps_param;

/* Copies a feasible start, NULL for zero, and its residuals, NULL where they are not known. */
SxSolver *sx_solver_new(const SxSolverType *type, const SxDual *dual, const double *coefficients,
                        const double *residuals);
SxSolver *sx_solver_clone(const SxSolver *solver);
void sx_solver_free(SxSolver *solver);

void sx_solver_step(SxSolver *solver, SxBudget budget, SxEvent *event);

/* Works on the residuals of `destination`, and returns TRUE once the solver stands there. */
gboolean sx_solver_arrive(SxSolver *solver, SxBudget budget);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SxSolver, sx_solver_free)
