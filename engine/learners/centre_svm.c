/* Zhang's class-centre machine: minimise ½‖w‖² + C·Σξ_i with y_i·f(x_i) ≥ ε − ξ_i, ξ_i ≥ 0 and
 * w·m = 1, where m leads from the mean of class −1 to that of class +1.
 *
 * Then w = Σ a_i·y_i·φ(x_i) + β·m. With g_i = φ(x_i)·m and β held still, the rest is the general
 * dual with p_i = ε − β·y_i·g_i. Its w·m never falls as β rises, so a chain of solves, each from
 * the last, finds the β where w·m = 1. Every state is told with the β that makes this exact. */
#include "engine/base/error.h"
#include "engine/base/shared.h"
#include "engine/kernels/kernel_loops.h"
#include "engine/learners/machine.h"
#include "engine/learners/svm_snapshot.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Over the largest kernel value, a smaller ‖m‖² is rounding. */
#define LEAST_DISTANCE 1e-13
#define MOST_SOLVES 300
#define MOST_GROWTH 30

static const SxParamSpec epsilon_param = {
    .id = "epsilon",
    .label = "ε",
    .help = N_("Points should reach y·f(x) = ε, where f differs by 1 between the class centres"),
    .fallback = 0.25,
    .minimum = 1e-3,
    .maximum = 0.5,
    .slider_minimum = 0.01,
    .slider_maximum = 0.5,
    .low_word = N_("narrow"),
    .high_word = N_("wide"),
};

typedef struct {
  double beta, excess; /* the latter is w·m − 1 */
} Trial;

typedef struct {
  double epsilon;
  double distance;  /* ‖m‖² */
  double spread;    /* of g */
  double beta;      /* of the present solve */
  double low, high; /* bracket the answer */
  Trial last;
  guint n_solves;
} Search;

static gboolean needs_means(const SxMachine *machine) {
  /* Otherwise the refusal need not wait. */
  return sx_machine_check_finite_cost(machine->problem, NULL);
}

static double along_centres(const SxMachine *machine, gsize point) {
  return machine->means.products[1][point] - machine->means.products[0][point];
}

/* The weights with which the points add up to m. The caller frees them. */
static double *weigh_centres(const SxProblem *problem) {
  double shares[] = {-1.0 / sx_problem_count(problem, 0), 1.0 / sx_problem_count(problem, 1)};
  double *weights = g_new0(double, problem->points->count);
  for (gsize i = 0; i < problem->points->count; i++)
    weights[i] = shares[problem->labels[i]];
  return weights;
}

static double times_centres(const SxMachine *machine, const double *weights) {
  double sum = 0;
  for (gsize i = 0; i < machine->problem->points->count; i++)
    sum += weights[i] * along_centres(machine, i);
  return sum;
}

static void set_points(SxMachine *machine, const Search *search, SxDual *dual) {
  for (gsize i = 0; i < dual->count; i++) {
    double sign = sx_problem_sign(machine->problem, i);
    sx_dual_set_point(dual, i, sign,
                      search->epsilon - search->beta * sign * along_centres(machine, i),
                      machine->cost);
  }
  sx_shared_take(&machine->facts, sx_shared_copy(search, sizeof *search));
}

static SxDual *pose(SxMachine *machine, GError **error) {
  const SxProblem *problem = machine->problem;
  if (!sx_machine_check_finite_cost(problem, error))
    return NULL;
  g_autofree double *weights = weigh_centres(problem);
  Search search = {sx_params_get(&problem->params, &epsilon_param), times_centres(machine, weights),
                   .low = -INFINITY, .high = INFINITY};
  if (search.distance <= MAX(LEAST_DISTANCE * machine->gram->largest, 1e-100)) {
    g_set_error_literal(error, SX_ERROR, SX_ERROR_NUMERIC,
                        _("The class centres coincide in this kernel’s space, so there is no "
                          "margin between them. Try another kernel"));
    machine->notices = SX_NOTICE_SAME_CENTRES;
    return NULL;
  }
  machine->cost = sx_params_get(&problem->params, &sx_cost_param);
  for (gsize i = 0; i < problem->points->count; i++)
    search.spread =
        MAX(search.spread, 2 * fabs(along_centres(machine, i) - along_centres(machine, 0)));
  const SxNumbers *before = machine->warm ? &machine->warm->scalars : &(SxNumbers){0};
  search.beta =
      sx_numbers_has(before, SX_BETA) ? sx_numbers_get(before, SX_BETA) : 1 / search.distance;
  SxDual *dual = sx_dual_new(machine->gram, 1, problem->pool);
  set_points(machine, &search, dual);
  return dual;
}

/* The solver's state under the β that makes w·m = 1. */
typedef struct {
  double beta;
  double *residuals; /* against the solver's targets; shared */
  SxDualFigures figures;
} Exact;

static Exact make_exact(const SxMachine *machine) {
  const Search *search = machine->facts;
  const SxSolver *solver = machine->solver;
  Exact exact = {(1 - times_centres(machine, solver->coefficients)) / search->distance,
                 sx_shared_array(double, solver->dual->stride)};
  for (gsize i = 0; i < solver->dual->count; i++)
    exact.residuals[i] =
        solver->residuals[i] + (search->beta - exact.beta) * along_centres(machine, i);
  exact.figures = sx_dual_measure(solver->dual, solver->coefficients, exact.residuals);
  return exact;
}

/* The secant, kept inside the bracket. The slope is at most ‖m‖², so a step at that slope never
 * overshoots: it begins the search, and begins it again once imprecision has closed the bracket. */
static double choose_beta(Search *search, Trial now, double precision) {
  Trial last = search->last;
  *(now.excess < 0 ? &search->low : &search->high) = now.beta;
  double safe = -now.excess / search->distance, moved = now.beta - last.beta;
  if (search->n_solves == 1 || moved == 0 ||
      search->high - search->low <= MAX(precision, fabs(safe))) {
    *(now.excess < 0 ? &search->high : &search->low) = copysign(INFINITY, safe);
    return now.beta + safe;
  }
  double slope = CLAMP((now.excess - last.excess) / moved, DBL_MIN, search->distance);
  double length = MIN(fabs(now.excess) / slope, MOST_GROWTH * MAX(fabs(moved), fabs(safe)));
  double beta = now.beta + copysign(length, safe), middle = (search->low + search->high) / 2;
  gboolean is_slow = now.excess * last.excess > 0 && fabs(now.excess) > fabs(last.excess) / 2;
  return isfinite(middle) && (is_slow || beta <= search->low || beta >= search->high) ? middle
                                                                                      : beta;
}

static gboolean resume(SxMachine *machine, const SxDualFigures *figures, SxDual *next) {
  Search search = *(const Search *)machine->facts;
  Exact exact = make_exact(machine);
  sx_shared_unref(exact.residuals);
  double tolerance = sx_params_get(&machine->problem->params, &sx_tolerance_param);
  double blur = 8 * sx_dual_rounding(next, figures->mass + 2 * fabs(exact.beta)) *
                (1 + search.spread / search.distance);
  double shift = fabs(exact.beta - search.beta) * search.spread;
  if (shift <= MAX(blur, figures->violation + tolerance / 1000) &&
      exact.figures.violation <=
          MAX(tolerance,
              blur + 2 * figures->violation * (machine->solver->outcome != SX_SOLVER_OPTIMAL))) {
    if (exact.figures.violation > MAX(tolerance, search.epsilon / 10))
      sx_machine_give_up(machine, SX_NOTICE_ROUNDING);
    return FALSE;
  }
  if (++search.n_solves == MOST_SOLVES) {
    sx_machine_give_up(machine, SX_NOTICE_ROUNDING);
    return FALSE;
  }
  Trial now = {search.beta, (search.beta - exact.beta) * search.distance};
  next->tolerance = tolerance / 4;
  search.beta = choose_beta(&search, now, MAX(figures->violation, blur) / search.spread);
  search.last = now;
  set_points(machine, &search, next);
  return TRUE;
}

static void describe(const SxMachine *machine, const SxDualFigures *figures, SxSnapshot *snapshot) {
  const Search *search = machine->facts;
  const SxSolver *solver = machine->solver;
  Exact exact = make_exact(machine);
  sx_autoshared const double *residuals = exact.residuals;
  g_autofree double *weights = weigh_centres(machine->problem);
  g_autofree double *scores = g_new(double, solver->dual->count);
  double *shares = sx_snapshot_add_array(snapshot, SX_SHARES), norm_squared = 0;
  for (gsize i = 0; i < solver->dual->count; i++) {
    double sign = sx_problem_sign(machine->problem, i);
    weights[i] = solver->coefficients[i] + exact.beta * weights[i];
    shares[i] = sign * weights[i];
    scores[i] = sign * search->epsilon - residuals[i];
    norm_squared += weights[i] * scores[i];
  }
  sx_svm_describe_reading(
      snapshot, solver,
      &(SxSvmReading){weights, scores, exact.figures.biases[0], 1, search->epsilon, norm_squared});
  double objective = search->epsilon * exact.figures.mass + exact.beta - norm_squared / 2;
  sx_numbers_set(&snapshot->scalars, SX_DUAL_OBJECTIVE, objective);
  sx_numbers_set(&snapshot->scalars, SX_BETA, exact.beta);
  if (norm_squared > 0)
    sx_numbers_set(&snapshot->scalars, SX_CENTRE_MARGIN, 1 / sqrt(norm_squared));
  if (!machine->gram->kernel.indefinite) {
    double gap =
        sx_dual_shortfall(solver->dual, solver->coefficients, residuals, exact.figures.biases, 0)
            .gap;
    sx_numbers_set(&snapshot->scalars, SX_PRIMAL_OBJECTIVE, objective + gap);
    sx_numbers_set(&snapshot->scalars, SX_DUALITY_GAP, objective > 0 ? gap / (objective + gap) : 1);
  }
  /* In another kernel's space, the centres are no points of the plane. */
  if (machine->gram->kernel.type->capabilities & SX_KERNEL_IS_DOT)
    sx_class_means_show(snapshot);
}

const SxFormulation sx_centre_svm = {
    {.about = {"centre-svm", N_("Class-centre SVM"),
               N_("Finds the widest margin between the means of the classes"),
               (const SxParamSpec *const[]){&sx_kernel_param, &sx_cost_param, &epsilon_param,
                                            SX_MACHINE_PARAMS},
               .under_more = TRUE},
     SX_MACHINE_METHODS,
     .solver_needs = SX_SOLVES_OWN_TERMS},
    .needs_means = needs_means,
    .pose = pose,
    .resume = resume,
    .describe = describe,
};
