#include "engine/learners/svm_snapshot.h"

#include "engine/base/shared.h"
#include "engine/kernels/kernel_loops.h"
#include "engine/model/expansion.h"

#include <math.h>

/* An uncertainty in f that is small beside the margin, at f = ±1. */
#define TOLERABLE_BLUR 0.1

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
        MAX(figures.violation, sx_dual_rounding(solver->dual, figures.mass)) <= TOLERABLE_BLUR;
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
    blur = MAX(blur, MIN(figures->violation, TOLERABLE_BLUR / 40));
  return range.high - range.low <= MIN(4 * blur, TOLERABLE_BLUR);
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

static SxNotices find_notices(const SxSolver *solver) {
  const SxGram *gram = solver->dual->gram;
  SxNotices notices = solver->outcome == SX_SOLVER_STEP_LIMIT ? SX_NOTICE_STEP_LIMIT
                      : solver->outcome == SX_SOLVER_ROUNDING ? SX_NOTICE_ROUNDING
                      : solver->outcome == SX_SOLVER_FULL     ? SX_NOTICE_SOLVER_FULL
                                                              : 0;
  if (notices && gram->largest > LARGE_KERNEL)
    notices |= SX_NOTICE_NEEDS_SCALING;
  return gram->kernel.indefinite ? notices | SX_NOTICE_LOCAL_OPTIMUM : notices;
}

static void add_multipliers(SxSnapshot *snapshot, const SxSolver *solver) {
  double *alphas = sx_snapshot_add_array(snapshot, SX_ALPHAS);
  double *support = sx_snapshot_add_array(snapshot, SX_SUPPORT);
  double headroom = solver->type->departure & SX_NOTICE_SQUARED_SLACK ? INFINITY : 0;
#pragma omp simd
  for (gsize i = 0; i < solver->dual->count; i++) {
    double alpha = alphas[i] = fabs(solver->coefficients[i]);
    double bound = solver->dual->upper[i] - solver->dual->lower[i];
    double inside = alpha < bound + headroom ? (double)SX_SUPPORT_FREE : (double)SX_SUPPORT_BOUNDED;
    support[i] = alpha > 0 ? inside : (double)SX_SUPPORT_NONE;
  }
}

void sx_svm_describe(SxSnapshot *snapshot, const SxSolver *solver, const SxDualFigures *figures) {
  const SxDual *dual = solver->dual;
  const SxGram *gram = dual->gram;
  double *scores = sx_snapshot_add_array(snapshot, SX_SCORES), bias = figures->biases[0];
  for (gsize i = 0; i < dual->count; i++)
    scores[i] = dual->targets[i] - solver->residuals[i] + bias;
  gboolean flat = is_flat(solver, figures, scores);
  const double *weights = NULL;
  const SxPoints *centres = flat ? sx_points_new(0, gram->points->dimensions)
                                 : sx_gram_gather(gram, solver->coefficients, &weights);
  snapshot->predictor = sx_svm_predictor(&gram->kernel, centres, weights, bias);
  if (flat || gram->kernel.type->capabilities & SX_KERNEL_IS_DOT)
    sx_predictor_score(snapshot->predictor, gram->points, scores);
  add_multipliers(snapshot, solver);

  snapshot->notices = find_notices(solver) | (flat ? SX_NOTICE_FLAT : 0);
  sx_numbers_set(&snapshot->scalars, SX_DUAL_OBJECTIVE, figures->objective);
  sx_numbers_set(&snapshot->scalars, SX_MARGIN_LEVEL, 1);
  if (!flat && figures->norm_squared > 0)
    sx_numbers_set(&snapshot->scalars, SX_MARGIN_WIDTH, 2 / sqrt(figures->norm_squared));
  /* The rest measures the way to an optimum that such a solver is not heading for. */
  if (solver->type->departure)
    return;
  /* Without Mercer's condition there is no w, and so no primal. */
  if (!gram->kernel.indefinite)
    add_gap(snapshot, solver, figures, scores);
  if (isfinite(figures->top - figures->bottom)) {
    sx_numbers_set(&snapshot->scalars, SX_THRESHOLD_UP, figures->top);
    sx_numbers_set(&snapshot->scalars, SX_THRESHOLD_LOW, figures->bottom);
  }
}
