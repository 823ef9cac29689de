#include "engine/learners/svm_snapshot.h"

#include "engine/base/shared.h"
#include "engine/kernels/kernel_loops.h"
#include "engine/model/expansion.h"

#include <math.h>

/* Kernel values beyond this come from data in large units. */
#define LARGE_KERNEL 1e6

/* A reported gap may exceed the true one by this much. */
#define GAP_PRECISION 1e-7
#define MOST_SCALINGS 60

SxStatus sx_svm_status(const SxSolver *solver) {
  if (solver->outcome == SX_SOLVER_RUNNING)
    return SX_STATUS_RUNNING;
  gboolean converged = solver->outcome == SX_SOLVER_OPTIMAL;
  if (solver->outcome == SX_SOLVER_ROUNDING) {
    SxDualFigures figures = sx_solver_measure(solver);
    converged =
        MAX(figures.violation, sx_dual_rounding(solver->dual, figures.mass)) <= SX_TOLERABLE_BLUR;
  }
  return converged ? SX_STATUS_CONVERGED : SX_STATUS_NOT_CONVERGED;
}

const SxPredictor *sx_svm_predictor(const SxKernel *kernel, const SxPoints *centres,
                                    const double *weights, double bias) {
  const SxPredictor *predictor = sx_expansion_new(kernel, centres, weights, bias);
  g_autofree double *w = g_new(double, centres->dimensions);
  if (sx_expansion_get_normal(sx_expansion_of(predictor), w))
    sx_shared_take(&predictor, sx_expansion_new_linear(w, centres->dimensions, bias));
  return predictor;
}

/* The price of the slack of s·f is at least level − s·fall, with equality at the s given. */
typedef struct {
  double level, fall;
} Tangent;

static Tangent touch_slack(const SxDual *dual, const double *scores, double scale) {
  double level = 0, fall = 0;
#pragma omp simd reduction(+ : level, fall)
  for (gsize i = 0; i < dual->count; i++) {
    double margin = dual->targets[i] * scores[i], bound = dual->upper[i] - dual->lower[i];
    double price = scale * margin < 1 ? bound : 0.0;
    level += price;
    fall += price * margin;
  }
  return (Tangent){level, fall};
}

static double primal_along(Tangent tangent, double norm_squared, double scale) {
  return scale * scale * norm_squared / 2 + tangent.level - scale * tangent.fall;
}

/* The least primal objective of any s·f, to within a hundredth of its gap. It is convex in s, so
 * a tangent on each side of the best s bounds it from below and says where to look next. */
static double find_primal(const SxDual *dual, const double *scores, const SxDualFigures *figures) {
  double norm_squared = MAX(figures->norm_squared, DBL_MIN), best = INFINITY, scale = 1;
  Tangent left = {0, INFINITY}, right = {0, 0};
  for (guint attempt = 0; attempt < MOST_SCALINGS; attempt++) {
    Tangent here = touch_slack(dual, scores, scale);
    best = MIN(best, primal_along(here, norm_squared, scale));
    double slack = MAX(best - figures->objective, 0) / 100 + GAP_PRECISION * best;
    if (best <= figures->objective + slack)
      break;
    *(scale * norm_squared < here.fall ? &left : &right) = here;
    if (isinf(left.fall)) {
      left = touch_slack(dual, scores, 0);
      best = MIN(best, left.level);
    }
    double crossing = (left.level - right.level) / (left.fall - right.fall);
    scale = MAX(0, MIN(MAX(crossing, right.fall / norm_squared), left.fall / norm_squared));
    double bound =
        MAX(primal_along(left, norm_squared, scale), primal_along(right, norm_squared, scale));
    if (!(best - bound > slack))
      break;
  }
  return best;
}

/* Whether the scores differ by no more than rounding, or the solver's last imprecision, explains.
 */
static gboolean is_flat(const SxSolver *solver, const SxDualFigures *figures,
                        const double *scores) {
  SxRange range = sx_kernel_loops()->find_range(scores, solver->dual->count);
  double blur = sx_dual_rounding(solver->dual, figures->mass);
  blur = CLAMP(solver->noise, blur, 100 * blur);
  if (solver->outcome == SX_SOLVER_OPTIMAL)
    blur = MAX(blur, MIN(figures->violation, SX_TOLERABLE_BLUR / 40));
  return range.high - range.low <= MIN(4 * blur, SX_TOLERABLE_BLUR);
}

static void add_gap(SxSnapshot *snapshot, const SxSolver *solver, const SxDualFigures *figures,
                    const double *scores) {
  double gap =
      sx_dual_shortfall(solver->dual, solver->coefficients, solver->residuals, figures->biases, 0)
          .gap;
  double primal = gap <= GAP_PRECISION * figures->objective
                      ? figures->objective + gap
                      : find_primal(solver->dual, scores, figures);
  sx_numbers_set(&snapshot->scalars, SX_PRIMAL_OBJECTIVE, primal);
  sx_numbers_set(&snapshot->scalars, SX_DUALITY_GAP,
                 primal > MAX(figures->objective, 0) ? 1 - figures->objective / primal : 0);
}

static SxNotices suggest_scaling(const SxGram *gram) {
  return gram->largest > LARGE_KERNEL ? SX_NOTICE_NEEDS_SCALING : 0;
}

SxNotices sx_svm_blame_rounding(const SxGram *gram) {
  return SX_NOTICE_ROUNDING | suggest_scaling(gram);
}

static SxNotices find_notices(const SxSolver *solver) {
  const SxGram *gram = solver->dual->gram;
  SxNotices notices = solver->outcome == SX_SOLVER_STEP_LIMIT ? SX_NOTICE_STEP_LIMIT
                      : solver->outcome == SX_SOLVER_ROUNDING ? SX_NOTICE_ROUNDING
                                                              : 0;
  if (notices)
    notices |= suggest_scaling(gram);
  return gram->kernel.indefinite ? notices | SX_NOTICE_LOCAL_OPTIMUM : notices;
}

static void add_multipliers(SxSnapshot *snapshot, const SxSolver *solver, double scale) {
  double *alphas = sx_snapshot_add_array(snapshot, SX_ALPHAS);
  double *support = sx_snapshot_add_array(snapshot, SX_SUPPORT);
  double headroom = solver->type->departure & SX_NOTICE_SQUARED_SLACK ? INFINITY : 0;
#pragma omp simd
  for (gsize i = 0; i < solver->dual->count; i++) {
    double alpha = fabs(solver->coefficients[i]);
    alphas[i] = scale * alpha;
    double bound = solver->dual->upper[i] - solver->dual->lower[i];
    double inside = alpha < bound + headroom ? (double)SX_SUPPORT_FREE : (double)SX_SUPPORT_BOUNDED;
    support[i] = alpha > 0 ? inside : (double)SX_SUPPORT_NONE;
  }
}

void sx_svm_describe_model(SxSnapshot *snapshot, const SxGram *gram, const SxSvmReading *reading) {
  double scale = reading->scale, *scores = sx_snapshot_add_array(snapshot, SX_SCORES);
  sx_autoshared const double *unscaled = NULL;
  const SxPoints *centres = reading->is_flat ? sx_points_new(0, gram->points->dimensions)
                                             : sx_gram_gather(gram, reading->weights, &unscaled);
  double *weights = sx_shared_array(double, centres->count);
  for (gsize j = 0; unscaled && j < centres->count; j++)
    weights[j] = scale * unscaled[j];
  snapshot->predictor = sx_svm_predictor(&gram->kernel, centres, weights, scale * reading->bias);
  if (reading->is_flat || gram->kernel.type->capabilities & SX_KERNEL_IS_DOT)
    sx_predictor_score(snapshot->predictor, gram->points, scores);
  else
    for (gsize i = 0; i < gram->points->count; i++)
      scores[i] = scale * (reading->products[i] + reading->bias);

  sx_numbers_set(&snapshot->scalars, SX_MARGIN_LEVEL, reading->level);
  if (reading->is_flat)
    snapshot->notices |= SX_NOTICE_FLAT;
  else if (reading->norm_squared > 0)
    sx_numbers_set(&snapshot->scalars, SX_MARGIN_WIDTH,
                   2 * reading->level / (scale * sqrt(reading->norm_squared)));
}

void sx_svm_describe_blank(SxSnapshot *snapshot, const SxGram *gram) {
  sx_svm_describe_model(snapshot, gram, &(SxSvmReading){.level = 1, .is_flat = TRUE});
}

static void describe_solution(SxSnapshot *snapshot, const SxSolver *solver,
                              const SxSvmReading *reading) {
  sx_svm_describe_model(snapshot, solver->dual->gram, reading);
  add_multipliers(snapshot, solver, reading->scale);
  snapshot->notices |= find_notices(solver);
}

static void add_thresholds(SxSnapshot *snapshot, double top, double bottom) {
  if (!isfinite(top - bottom))
    return;
  sx_numbers_set(&snapshot->scalars, SX_THRESHOLD_UP, top);
  sx_numbers_set(&snapshot->scalars, SX_THRESHOLD_LOW, bottom);
}

void sx_svm_describe_reading(SxSnapshot *snapshot, const SxSolver *solver,
                             const SxSvmReading *reading) {
  const SxDual *dual = solver->dual;
  describe_solution(snapshot, solver, reading);
  double top = -INFINITY, bottom = INFINITY;
  for (gsize i = 0; !reading->is_flat && i < dual->count; i++) {
    double residual =
        sx_dual_sign(dual, i) * reading->level - reading->scale * reading->products[i];
    top = solver->coefficients[i] < dual->upper[i] ? MAX(top, residual) : top;
    bottom = solver->coefficients[i] > dual->lower[i] ? MIN(bottom, residual) : bottom;
  }
  add_thresholds(snapshot, top, bottom);
}

double *sx_svm_products(const SxSolver *solver) {
  double *products = g_new(double, solver->dual->count);
  for (gsize i = 0; i < solver->dual->count; i++)
    products[i] = solver->dual->targets[i] - solver->residuals[i];
  return products;
}

void sx_svm_describe(SxSnapshot *snapshot, const SxSolver *solver, const SxDualFigures *figures) {
  g_autofree double *products = sx_svm_products(solver);
  describe_solution(snapshot, solver,
                    &(SxSvmReading){solver->coefficients, products, figures->biases[0], 1, 1,
                                    figures->norm_squared, is_flat(solver, figures, products)});
  sx_numbers_set(&snapshot->scalars, SX_DUAL_OBJECTIVE, figures->objective);
  /* The rest measures the way to an optimum that such a solver is not heading for. */
  if (solver->type->departure)
    return;
  /* Without Mercer's condition there is no w, and so no primal. */
  if (!solver->dual->gram->kernel.indefinite)
    add_gap(snapshot, solver, figures, sx_snapshot_array(snapshot, SX_SCORES));
  add_thresholds(snapshot, figures->top, figures->bottom);
}
