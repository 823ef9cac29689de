#include "engine/solvers/solver.h"

#include "engine/base/shared.h"

#include <glib/gi18n-lib.h>

extern const SxSolverType sx_auto_solver, sx_smo_solver;

const SxParamSpec sx_solver_param = {
    .id = "solver",
    .label = N_("Solver"),
    .help = N_("The method that finds the multipliers"),
    .kind = SX_PARAM_CHOICE,
    .flags = SX_PARAM_ADVANCED,
    .choices = (const SxDescriptor *const[]){&sx_auto_solver.about, &sx_smo_solver.about, NULL},
};

const SxParamSpec sx_tolerance_param = {
    .id = "tol",
    .label = N_("Tolerance"),
    .help = N_("Stop when no pair of points violates the optimality conditions by more"),
    .flags = SX_PARAM_LOGARITHMIC | SX_PARAM_ADVANCED,
    .fallback = 1e-3,
    .minimum = 1e-15,
    .maximum = 1,
};

const SxParamSpec sx_solver_steps_param = {
    .id = "max-steps",
    .scope = "svm",
    .label = N_("Step limit"),
    .help = N_("Stop after this many steps"),
    .kind = SX_PARAM_INTEGER,
    .flags = SX_PARAM_ADVANCED,
    .fallback = 1e7,
    .minimum = 1,
    .maximum = 1e15,
};

static double *copy_array(const SxDual *dual, const double *values) {
  return values ? sx_shared_copy(values, dual->stride * sizeof *values) : NULL;
}

SxSolver *sx_solver_new(const SxSolverType *type, const SxDual *dual, const double *coefficients,
                        const double *residuals) {
  SxSolver *solver = g_malloc0(type->size);
  solver->type = type;
  solver->dual = sx_shared_ref(dual);
  solver->coefficients =
      residuals ? copy_array(dual, coefficients) : sx_shared_array(double, dual->stride);
  solver->residuals = copy_array(dual, residuals ? residuals : dual->targets);
  solver->destination = residuals ? NULL : copy_array(dual, coefficients);
  return solver;
}

SxSolver *sx_solver_clone(const SxSolver *solver) {
  SxSolver *copy = g_memdup2(solver, solver->type->size);
  const SxDual *dual = sx_shared_ref(solver->dual);
  copy->coefficients = copy_array(dual, solver->coefficients);
  copy->residuals = copy_array(dual, solver->residuals);
  copy->destination = copy_array(dual, solver->destination);
  copy->product = NULL;
  copy->sum = NULL;
  copy->type->unshare(copy);
  return copy;
}

void sx_solver_free(SxSolver *solver) {
  solver->type->clear(solver);
  g_clear_pointer(&solver->sum, sx_sum_free);
  sx_shared_take(&solver->product, NULL);
  sx_shared_unref(solver->destination);
  sx_shared_unref(solver->residuals);
  sx_shared_unref(solver->coefficients);
  sx_shared_unref(solver->dual);
  g_free(solver);
}

gboolean sx_solver_arrive(SxSolver *solver, SxBudget budget) {
  const SxDual *dual = solver->dual;
  if (!solver->destination)
    return TRUE;
  if (!solver->sum) {
    solver->product = sx_shared_array(double, dual->stride);
    solver->sum = sx_gram_multiply(dual->gram, solver->destination, solver->product);
  }
  if (!sx_sum_advance(solver->sum, budget, dual->pool))
    return FALSE;
  for (gsize i = 0; i < dual->count; i++)
    solver->residuals[i] = dual->targets[i] - solver->product[i];
  sx_shared_take(&solver->coefficients, g_steal_pointer(&solver->destination));
  g_clear_pointer(&solver->sum, sx_sum_free);
  sx_shared_take(&solver->product, NULL);
  return TRUE;
}

void sx_solver_step(SxSolver *solver, SxBudget budget, SxEvent *event) {
  if (solver->outcome == SX_SOLVER_RUNNING && sx_solver_arrive(solver, budget))
    solver->type->step(solver, budget, event);
}
