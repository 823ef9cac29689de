#include "engine/solvers/solver.h"

#include "engine/base/shared.h"

#include <glib/gi18n-lib.h>
#include <math.h>

extern const SxSolverType sx_auto_solver, sx_smo_solver, sx_platt_solver, sx_keerthi_solver,
    sx_chunking_solver, sx_osuna_solver, sx_incremental_solver, sx_direct_solver;

/* The most that a new solver spends on its start's residuals, as sx_sum_cost() counts it. */
#define MOST_WORK_AT_ONCE 1e6

const SxParamSpec sx_solver_param = {
    .id = "solver",
    .label = N_("Solver"),
    .help = N_("The method that finds the multipliers"),
    .kind = SX_PARAM_CHOICE,
    .flags = SX_PARAM_ADVANCED,
    .choices =
        (const SxDescriptor *const[]){&sx_auto_solver.about, &sx_smo_solver.about,
                                      &sx_platt_solver.about, &sx_keerthi_solver.about,
                                      &sx_chunking_solver.about, &sx_osuna_solver.about,
                                      &sx_incremental_solver.about, &sx_direct_solver.about, NULL},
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

void sx_solver_configure(SxDual *dual, const SxParams *params) {
  dual->tolerance = sx_params_get(params, &sx_tolerance_param);
  dual->gap_tolerance = dual->tolerance / 1000;
  dual->max_steps = (guint64)sx_params_get(params, &sx_solver_steps_param);
  const SxSolverType *type = sx_params_get_choice(params, &sx_solver_param);
  dual->set_size = type->set_size ? (gsize)sx_params_get(params, type->set_size) : 0;
}

static double *copy_array(const SxDual *dual, const double *values) {
  return sx_shared_copy(values, dual->stride * sizeof *values);
}

static void begin_journey(SxSolver *solver) {
  const SxDual *dual = solver->dual;
  g_autofree double *change = solver->from_scratch ? NULL : g_new(double, dual->count);
  if (change) {
    gssize surplus = 0; /* of columns in the change over those in the destination */
    for (gsize i = 0; i < dual->count; i++) {
      change[i] = solver->destination[i] - solver->coefficients[i];
      surplus += (fabs(change[i]) > 0) - (fabs(solver->destination[i]) > 0);
    }
    solver->from_scratch = surplus >= 0;
  }
  solver->product = sx_shared_array(double, dual->stride);
  solver->sum = sx_gram_multiply(dual->gram, solver->from_scratch ? solver->destination : change,
                                 solver->product);
}

SxSolver *sx_solver_new(const SxSolverType *type, const SxDual *dual, SxStart start) {
  SxSolver *solver = g_malloc0(type->size);
  *solver =
      (SxSolver){type, sx_shared_ref(dual), .started_far = start.is_distant || !start.coefficients,
                 .started_warm = start.coefficients != NULL};
  if (start.residuals) {
    solver->coefficients = start.coefficients;
    solver->residuals = start.residuals;
    solver->noise = start.noise;
    return solver;
  }
  solver->coefficients = sx_shared_array(double, dual->stride);
  solver->residuals = copy_array(dual, dual->targets);
  if (!start.coefficients && (dual->sums[0] != 0 || dual->sums[1] != 0)) {
    start.coefficients = sx_shared_array(double, dual->stride);
    sx_dual_restore_sums(dual, start.coefficients);
  }
  if (start.coefficients) {
    solver->is_waiting = TRUE;
    sx_solver_head_for(solver, start.coefficients, TRUE);
    begin_journey(solver);
    if (sx_sum_cost(solver->sum) <= MOST_WORK_AT_ONCE)
      sx_solver_arrive(solver, SX_UNLIMITED);
  }
  return solver;
}

SxSolver *sx_solver_clone(const SxSolver *solver) {
  SxSolver *copy = g_memdup2(solver, solver->type->size);
  const SxDual *dual = sx_shared_ref(solver->dual);
  copy->coefficients = copy_array(dual, solver->coefficients);
  copy->residuals = copy_array(dual, solver->residuals);
  sx_shared_ref(copy->sketch);
  sx_shared_ref(copy->candidates);
  sx_shared_ref(copy->working);
  sx_shared_ref(copy->destination);
  copy->sum = NULL;
  copy->product = NULL;
  copy->type->unshare(copy);
  return copy;
}

static void end_journey(SxSolver *solver) {
  g_clear_pointer(&solver->sum, sx_sum_free);
  sx_shared_take(&solver->product, NULL);
  sx_shared_take(&solver->destination, NULL);
}

void sx_solver_free(SxSolver *solver) {
  solver->type->clear(solver);
  end_journey(solver);
  sx_shared_unref(solver->sketch);
  sx_shared_unref(solver->candidates);
  sx_shared_unref(solver->working);
  sx_shared_unref(solver->residuals);
  sx_shared_unref(solver->coefficients);
  sx_shared_unref(solver->dual);
  g_free(solver);
}

SxDualFigures sx_solver_measure(const SxSolver *solver) {
  SxDualFigures figures = sx_dual_measure(solver->dual, solver->coefficients, solver->residuals);
  if (solver->type->amend)
    solver->type->amend(solver, &figures);
  return figures;
}

void sx_solver_head_for(SxSolver *solver, const double *coefficients, gboolean from_scratch) {
  end_journey(solver);
  solver->destination =
      coefficients ? coefficients : copy_array(solver->dual, solver->coefficients);
  solver->from_scratch = from_scratch;
}

void sx_solver_jump_to(SxSolver *solver, double *coefficients, double *residuals,
                       guint64 n_updates) {
  double mass = 0;
#pragma omp simd reduction(+ : mass)
  for (gsize i = 0; i < solver->dual->count; i++)
    mass += fabs(coefficients[i]) + fabs(solver->coefficients[i]);
  solver->noise += sqrt(n_updates) * sx_dual_rounding(solver->dual, mass);
  sx_shared_take(&solver->coefficients, coefficients);
  sx_shared_take(&solver->residuals, residuals);
}

gboolean sx_solver_arrive(SxSolver *solver, SxBudget budget) {
  const SxDual *dual = solver->dual;
  if (!solver->destination)
    return TRUE;
  if (!solver->sum)
    begin_journey(solver);
  if (!sx_sum_advance(solver->sum, budget, dual->pool))
    return FALSE;
  const double *base = solver->from_scratch ? dual->targets : solver->residuals;
  double kept = !solver->from_scratch, distance = 0;
#pragma omp simd reduction(+ : distance)
  for (gsize i = 0; i < dual->count; i++) {
    distance += fabs(solver->destination[i] - kept * solver->coefficients[i]);
    solver->coefficients[i] = solver->destination[i];
    solver->residuals[i] = base[i] - solver->product[i];
  }
  solver->noise = kept * solver->noise + sx_dual_rounding(dual, distance);
  solver->is_waiting = FALSE;
  end_journey(solver);
  return TRUE;
}

static void clear_sketch(gpointer block) {
  const SxSketch *sketch = block;
  sx_shared_unref(sketch->centres);
  sx_shared_unref(sketch->weights);
}

const SxSketch *sx_solver_sketch(const SxSolver *solver) {
  SxSketch *sketch = sx_shared_new(sizeof *sketch, clear_sketch);
  sketch->centres = sx_gram_gather(solver->dual->gram, solver->coefficients, &sketch->weights);
  SxDualFigures figures = sx_dual_measure(solver->dual, solver->coefficients, solver->residuals);
  memcpy(sketch->biases, figures.biases, sizeof figures.biases);
  return sketch;
}
