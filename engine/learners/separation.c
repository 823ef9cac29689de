#include "engine/learners/separation.h"

#include "engine/base/shared.h"
#include "engine/data/twins.h"
#include "engine/kernels/kernel_loops.h"

#include <math.h>

#define TOLERANCE 1e-13
#define MOST_STEPS 1000000

/* Hulls meet when they agree this well in each monomial of coordinates from −1 to 1. */
#define CONTACT 1e-10
#define MOST_PRODUCTS 2e6

static gboolean has_contradiction(const SxProblem *problem) {
  const SxPoints *points = problem->points;
  /* The padding comes last, so it is never a real point's first twin. */
  sx_autoshared const guint32 *first_twin = sx_twins_find(&(SxDataset){
      .n_rows = points->stride, .n_features = points->dimensions, .values = points->values});
  for (gsize i = 0; i < points->count; i++)
    if (problem->labels[i] != problem->labels[first_twin[i]])
      return TRUE;
  return FALSE;
}

/* Stretching the axes leaves a family of polynomials as it is, and so does a shift unless all their
 * terms have one degree. Coordinates from −1 to 1 lose the least to rounding. */
static const SxPoints *normalise(const SxPoints *points, gboolean may_shift) {
  SxPoints *normalised = sx_points_new(points->count, points->dimensions);
  for (gsize feature = 0; feature < points->dimensions; feature++) {
    const double *x = sx_points_feature(points, feature);
    SxRange range = sx_kernel_loops()->find_range(x, points->count);
    double middle = may_shift ? (range.low + range.high) / 2 : 0;
    double radius = MAX(range.high - middle, middle - range.low);
    for (gsize i = 0; radius > 0 && i < points->count; i++)
      sx_points_feature(normalised, feature)[i] = (x[i] - middle) / radius;
  }
  return normalised;
}

static SxSolver *pose_hulls(const SxProblem *problem, const SxKernel *kernel) {
  gboolean is_homogeneous = kernel->degree > 1 && kernel->coef0 == 0;
  sx_autoshared const SxPoints *points = normalise(problem->points, !is_homogeneous);
  SxKernel plain = *kernel;
  plain.coef0 = kernel->degree > 1 && !is_homogeneous ? 0.5 : 0;
  plain.gamma = (1 - plain.coef0) / points->dimensions;
  sx_autoshared const SxGram *gram = sx_gram_new(&plain, points, NULL);
  sx_autoshared SxDual *dual = sx_dual_new(gram, 2, problem->pool);
  for (gsize i = 0; i < dual->count; i++)
    sx_dual_set_point(dual, i, sx_problem_sign(problem, i), 0, 1);
  dual->sums[0] = -1;
  dual->sums[1] = 1;
  dual->tolerance = dual->gap_tolerance = TOLERANCE;
  dual->max_steps = MOST_STEPS;
  return sx_solver_new(sx_params_get_choice(&(SxParams){0}, &sx_solver_param), dual, (SxStart){0});
}

SxSeparation sx_separation_begin(const SxProblem *problem, const SxKernel *kernel) {
  if (has_contradiction(problem))
    return (SxSeparation){SX_SEPARATION_IMPOSSIBLE};
  /* The Gaussians about distinct points are independent. */
  if (kernel->type->capabilities & SX_KERNEL_GAUSSIAN)
    return (SxSeparation){SX_SEPARATION_PROVED};
  if (kernel->indefinite || !(kernel->type->capabilities & SX_KERNEL_POLYNOMIAL))
    return (SxSeparation){SX_SEPARATION_UNKNOWN};
  return (SxSeparation){SX_SEPARATION_PENDING, pose_hulls(problem, kernel)};
}

/* Whether K·c, which is −v, is larger at every positive point than at every negative one. */
static gboolean separates(const SxSolver *solver) {
  const SxDual *dual = solver->dual;
  double highest_positive = -INFINITY, lowest_negative = INFINITY;
  for (gsize i = 0; i < dual->count; i++) {
    if (dual->upper[i] > 0)
      highest_positive = MAX(highest_positive, solver->residuals[i]);
    else
      lowest_negative = MIN(lowest_negative, solver->residuals[i]);
  }
  return lowest_negative - highest_positive > 4 * (solver->noise + sx_dual_rounding(dual, 2));
}

typedef struct {
  const SxPoints *points;
  gboolean is_homogeneous;
  double products_left;
} Monomials;

/* Whether Σ terms[i] · m(x_i) vanishes for each monomial m of this degree, or also of a lower one,
 * in the features from `first` on. */
static gboolean all_vanish(Monomials *monomials, const double *terms, gsize first, guint degree) {
  const SxPoints *points = monomials->points;
  double sum = 0;
  for (gsize i = 0; i < points->count; i++)
    sum += terms[i];
  monomials->products_left -= points->count;
  if (monomials->products_left < 0 ||
      (fabs(sum) > CONTACT && (degree == 0 || !monomials->is_homogeneous)))
    return FALSE;
  g_autofree double *next = degree > 0 ? g_new0(double, points->count) : NULL;
  for (gsize feature = first; next && feature < points->dimensions; feature++) {
    for (gsize i = 0; i < points->count; i++)
      next[i] = terms[i] * sx_points_feature(points, feature)[i];
    if (!all_vanish(monomials, next, feature, degree - 1))
      return FALSE;
  }
  return TRUE;
}

/* The kernel gives only δ², which rounding swamps long before δ itself, so look at the features. */
static gboolean hulls_meet(const SxSolver *solver) {
  const SxGram *gram = solver->dual->gram;
  sx_autoshared const double *weights = NULL;
  sx_autoshared const SxPoints *points = sx_gram_gather(gram, solver->coefficients, &weights);
  Monomials monomials = {points, gram->kernel.coef0 == 0, MOST_PRODUCTS};
  return all_vanish(&monomials, weights, 0, gram->kernel.degree);
}

void sx_separation_advance(SxSeparation *separation, gint64 deadline) {
  SxSolver *solver = separation->solver;
  if (!solver)
    return;
  sx_solver_step(solver, (SxBudget){SX_ALL_STEPS, deadline}, NULL);
  if (solver->outcome == SX_SOLVER_RUNNING)
    return;
  separation->verdict = separates(solver)    ? SX_SEPARATION_PROVED
                        : hulls_meet(solver) ? SX_SEPARATION_IMPOSSIBLE
                                             : SX_SEPARATION_UNKNOWN;
  sx_separation_clear(separation);
}

void sx_separation_unshare(SxSeparation *copy) {
  copy->solver = copy->solver ? sx_solver_clone(copy->solver) : NULL;
}

void sx_separation_clear(SxSeparation *separation) {
  g_clear_pointer(&separation->solver, sx_solver_free);
}
