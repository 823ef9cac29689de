/* The ν machine: minimise ½‖w‖² − ν·ρ + Σξ_i/n with y_i·f(x_i) ≥ ρ − ξ_i, ξ_i ≥ 0 and ρ ≥ 0.
 * It is the general dual with p_i = 0, C_i = 1/n, and each class's multipliers summing to ν/2.
 *
 * That dual may be scaled at will, and is solved at the scale of the kernel. What is told is f/ρ
 * and α/ρ, which solve the C-SVM with C = 1/(n·ρ). The objectives are those stated above. */
#include "engine/learners/machine.h"
#include "engine/learners/svm_snapshot.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A ρ within this factor of the residuals' rounding counts as zero. */
#define LEAST_RHO 1e3
#define MOST_TIGHTENING 1e-3
#define SMALL_RHO 0.01

static double find_limit(gsize one, gsize other) {
  return 2.0 * MIN(one, other) / (one + other);
}

static const SxParamSpec nu_param = {
    .id = "nu",
    .label = "ν",
    .help = N_("At most this share of the points violate the margin, and at least this share are "
               "support vectors"),
    .fallback = 0.5,
    .minimum = 1e-9,
    .maximum = 1,
    .slider_minimum = 0.01,
    .slider_maximum = 1,
    .low_word = N_("hard"),
    .high_word = N_("soft"),
    .limit_for_classes = find_limit,
};

static SxDual *pose(SxMachine *machine, GError **error) {
  const SxProblem *problem = machine->problem;
  gsize sizes[] = {sx_problem_count(problem, 0), sx_problem_count(problem, 1)};
  double nu = sx_params_get(&problem->params, &nu_param);
  if (!sx_param_check_classes(&nu_param, nu, sizes, (const char *[]){"−1", "+1"}, error))
    return NULL;
  machine->notices |= SX_NOTICE_OWN_BOUNDS;
  machine->cost = 1 / MAX(machine->gram->largest, 1e-100);
  SxDual *dual = sx_dual_new(machine->gram, 2, problem->pool);
  for (gsize i = 0; i < dual->count; i++)
    sx_dual_set_point(dual, i, sx_problem_sign(problem, i), 0, machine->cost);
  dual->sums[1] = machine->cost * MIN(nu * dual->count / 2, (double)MIN(sizes[0], sizes[1]));
  dual->sums[0] = -dual->sums[1];
  return dual;
}

static double find_least_rho(const SxMachine *machine, const SxDualFigures *figures) {
  return LEAST_RHO * sx_dual_rounding(machine->solver->dual, figures->mass);
}

/* In the solver's units, and zero if rounding hides it. The biases can put ρ below zero on the way,
 * so it is never taken below the support vectors' mean margin, which it exceeds at the optimum. */
static double find_rho(const SxMachine *machine, const SxDualFigures *figures) {
  if (figures->mass == 0)
    return 0;
  double rho =
      MAX((figures->biases[0] - figures->biases[1]) / 2, figures->norm_squared / figures->mass);
  return rho > find_least_rho(machine, figures) ? rho : 0;
}

/* By a power of two, which rounds nothing, until `size` is about 1. Returns that factor. */
static double magnify(SxMachine *machine, SxDual *next, double size) {
  double factor = exp2(floor(-log2(size)));
  machine->cost *= factor;
  for (gsize i = 0; i < next->count; i++)
    sx_dual_set_point(next, i, sx_problem_sign(machine->problem, i), 0, machine->cost);
  for (guint group = 0; group < 2; group++)
    next->sums[group] *= factor;
  return factor;
}

/* The tolerance is that of f/ρ, and ρ is known only as the solution nears. Until then solves are
 * rough, and each is magnified so that the solver meets numbers of the size that it expects. */
static gboolean resume(SxMachine *machine, const SxDualFigures *figures, SxDual *next) {
  double rho = find_rho(machine, figures), least = find_least_rho(machine, figures);
  gboolean was_rough = isinf(next->gap_tolerance), is_rough = figures->violation > rho / 10;
  guint64 max_steps = next->max_steps;
  sx_solver_configure(next, &machine->problem->params);
  next->max_steps = max_steps;
  double wanted = rho > 0 ? rho * next->tolerance : least;
  if (machine->solver->outcome == SX_SOLVER_OPTIMAL &&
      (figures->violation > wanted || (was_rough && !is_rough && rho > 0))) {
    double size = MAX(rho, figures->violation);
    double factor = size < SMALL_RHO ? magnify(machine, next, size) : 1;
    next->tolerance = factor * MAX(wanted / 2, MOST_TIGHTENING * figures->violation);
    next->gap_tolerance = is_rough ? INFINITY : next->gap_tolerance;
    return TRUE;
  }
  if (rho == 0)
    sx_machine_give_up(machine, SX_NOTICE_NU_TOO_SMALL);
  else if (figures->violation > MAX(wanted, rho / 10))
    sx_machine_give_up(machine, SX_NOTICE_ROUNDING);
  return FALSE;
}

/* From the solver's multipliers to those that are at most 1/n. */
static double find_unit(const SxMachine *machine) {
  return 1 / (machine->cost * machine->problem->points->count);
}

/* Over rescalings by s, the primal is s²·½‖w‖² + s·rest. */
static void add_objectives(const SxMachine *machine, const SxDualFigures *figures,
                           SxSnapshot *snapshot) {
  const SxSolver *solver = machine->solver;
  double unit = find_unit(machine), half = figures->norm_squared / 2;
  sx_numbers_set(&snapshot->scalars, SX_DUAL_OBJECTIVE, -half * unit * unit);
  if (machine->gram->kernel.indefinite || half <= 0)
    return;
  double gap =
      sx_dual_shortfall(solver->dual, solver->coefficients, solver->residuals, figures->biases, 0)
          .gap;
  double share = pow(CLAMP(1 - gap / (2 * half), 0, 1), 2);
  sx_numbers_set(&snapshot->scalars, SX_PRIMAL_OBJECTIVE, -share * half * unit * unit);
  sx_numbers_set(&snapshot->scalars, SX_DUALITY_GAP, 1 - share);
}

static void describe(const SxMachine *machine, const SxDualFigures *figures, SxSnapshot *snapshot) {
  const SxSolver *solver = machine->solver;
  double rho = find_rho(machine, figures);
  g_autofree double *products = sx_svm_products(solver);
  SxSvmReading reading = {solver->coefficients, products,
                          .scale = rho > 0 ? 1 / rho : find_unit(machine), .level = 1,
                          .is_flat = rho == 0};
  if (rho > 0) {
    reading.bias = (figures->biases[0] + figures->biases[1]) / 2;
    reading.norm_squared = figures->norm_squared;
    sx_numbers_set(&snapshot->scalars, SX_RHO, rho * find_unit(machine));
    sx_numbers_set(&snapshot->scalars, SX_EQUIVALENT_COST, machine->cost / rho);
    add_objectives(machine, figures, snapshot);
  } else if (!solver->is_waiting) {
    sx_numbers_set(&snapshot->scalars, SX_DUAL_OBJECTIVE, 0);
  }
  sx_svm_describe_reading(snapshot, solver, &reading);
}

static void retell(const SxMachine *machine, const SxDualFigures *figures, SxEvent *event) {
  double rho = find_rho(machine, figures), unit = find_unit(machine);
  static const char *const like_f[] = {
      "violation", "step",    "alpha_i", "alpha_j",       "old_i",          "old_j", "wanted_i",
      "wanted_j",  "bound_i", "bound_j", SX_THRESHOLD_UP, SX_THRESHOLD_LOW, NULL};
  static const char *const like_objective[] = {"gain", "old_objective", NULL};
  for (guint i = 0; i < event->numbers.count; i++) {
    if (g_strv_contains(like_f, event->numbers.entries[i].name))
      event->numbers.entries[i].value *= rho > 0 ? 1 / rho : unit;
    else if (g_strv_contains(like_objective, event->numbers.entries[i].name))
      event->numbers.entries[i].value *= unit * unit;
  }
}

const SxFormulation sx_nu_svm = {
    {.about = {"nu-svm", N_("ν-SVM"), N_("Lets a share ν of the points violate the margin"),
               (const SxParamSpec *const[]){&sx_kernel_param, &nu_param, SX_MACHINE_PARAMS},
               .under_more = TRUE},
     SX_MACHINE_METHODS,
     .solver_needs = SX_SOLVES_TWO_SUMS | SX_SOLVES_OWN_TERMS},
    .pose = pose,
    .resume = resume,
    .begins_roughly = TRUE,
    .describe = describe,
    .retell = retell,
};
