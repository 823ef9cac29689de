#include "engine/learners/svm_start.h"

#include "engine/base/shared.h"
#include "engine/kernels/kernel_loops.h"

#include <math.h>
#include <string.h>

#define NO_POINT G_MAXUINT32

/* The most kernel work that goes into a start, as sx_kernel_cost() counts it. */
#define MOST_WORK 1e6

/* Beyond these factors, a cold start is about as quick. */
#define NEAR_COST 4.5
#define NEAR_GAMMA 1.6
/* Likewise beyond this change of a linear term. */
#define FAR_SHIFT 1

typedef struct {
  const SxDual *dual;
  const double *coefficients;
  const double *residuals; /* NULL where they were not yet known */
  double cost, noise;
  gboolean has_bounded;
} Memo;

typedef struct {
  const SxDual *dual;
  const Memo *memo;
  guint32 *origins;       /* each point's index in the old problem */
  double ratio;           /* by which the old multipliers are scaled */
  gboolean keeps_bounded; /* points at their old bound go to their new one */
} Transfer;

static gboolean is_near(double ratio, double most) {
  return ratio <= most && ratio >= 1 / most;
}

static void clear_memo(gpointer block) {
  const Memo *memo = block;
  sx_shared_unref(memo->dual);
  sx_shared_unref(memo->coefficients);
  sx_shared_unref(memo->residuals);
}

/* A finished solver changes nothing any more, so its arrays can be shared. */
static const double *keep_array(const SxSolver *solver, const double *values) {
  return solver->outcome == SX_SOLVER_RUNNING
             ? sx_shared_copy(values, solver->dual->stride * sizeof *values)
             : sx_shared_ref(values);
}

gconstpointer sx_svm_remember(const SxSolver *solver, const SxDualFigures *figures, double cost) {
  Memo *memo = sx_shared_new(sizeof *memo, clear_memo);
  *memo = (Memo){sx_shared_ref(solver->dual),
                 keep_array(solver, sx_solver_best(solver)),
                 solver->is_waiting ? NULL : keep_array(solver, solver->residuals),
                 cost,
                 solver->noise,
                 figures->n_bounded > 0};
  return memo;
}

void sx_svm_sweep_dust(SxSolver *solver) {
  const SxDual *dual = solver->dual;
  double *c = solver->coefficients;
  SxRange range = sx_kernel_loops()->find_range(c, dual->count);
  double dust = 4 * DBL_EPSILON * MAX(range.high, -range.low);
  for (gsize i = 0; i < dual->count; i++) {
    double bound = c[i] - dual->lower[i] < dual->upper[i] - c[i] ? dual->lower[i] : dual->upper[i];
    c[i] = fabs(c[i] - bound) <= dust ? bound : c[i];
  }
}

SxDual *sx_svm_copy_dual(const SxDual *dual) {
  SxDual *copy = sx_dual_new(dual->gram, dual->n_groups, dual->pool), arrays = *copy;
  gsize size = dual->count * sizeof(double);
  *copy = *dual;
  copy->groups = memcpy(arrays.groups, dual->groups, size);
  copy->targets = memcpy(arrays.targets, dual->targets, size);
  copy->lower = memcpy(arrays.lower, dual->lower, size);
  copy->upper = memcpy(arrays.upper, dual->upper, size);
  return copy;
}

SxStart sx_svm_carry_on(const SxSolver *solver, const SxDual *next) {
  const SxDual *old = solver->dual;
  double factor = (next->upper[0] - next->lower[0]) / (old->upper[0] - old->lower[0]), shift = 0;
  SxStart start = {sx_shared_array(double, next->stride), sx_shared_array(double, next->stride)};
  for (gsize i = 0; i < next->count; i++) {
    double change = next->targets[i] - factor * old->targets[i];
    start.coefficients[i] = factor * solver->coefficients[i];
    start.residuals[i] = factor * solver->residuals[i] + change;
    shift = MAX(shift, fabs(change));
  }
  start.noise = factor * solver->noise + DBL_EPSILON * shift;
  start.is_distant = shift > FAR_SHIFT || !is_near(factor, NEAR_COST);
  return start;
}

/* A point that has changed class counts as new. */
static guint32 *find_origins(const SxProblem *problem, const SxProblem *old) {
  guint32 *origins = g_new0(guint32, problem->points->count);
  gsize count = problem->points->count;
  if (count == old->points->count &&
      memcmp(problem->ids, old->ids, count * sizeof *old->ids) == 0 &&
      memcmp(problem->labels, old->labels, count) == 0) {
    for (gsize i = 0; i < count; i++)
      origins[i] = i;
    return origins;
  }
  for (gsize i = 0, k = 0; i < count; i++) {
    while (k + 1 < old->points->count && old->ids[k] < problem->ids[i])
      k++;
    gboolean is_same = old->ids[k] == problem->ids[i] && old->labels[k] == problem->labels[i];
    origins[i] = is_same ? k : NO_POINT;
  }
  return origins;
}

/* When C changes a little, the points at the bound stay there, so all multipliers scale with it.
 * Where none was at the bound, or C has leapt up, they stay as they are if they can. */
static void compare_problems(Transfer *transfer, double cost, SxStart *start) {
  const Memo *memo = transfer->memo;
  const SxKernel *now = &transfer->dual->gram->kernel, *old = &memo->dual->gram->kernel;
  SxRange range =
      sx_kernel_loops()->find_range(memo->coefficients, memo->dual->gram->points->count);
  double largest = MAX(range.high, -range.low);
  double ratio = memo->has_bounded ? cost / memo->cost : cost / MAX(cost, MIN(largest, memo->cost));
  transfer->ratio = ratio > NEAR_COST ? 1 : ratio;
  transfer->keeps_bounded = ratio <= NEAR_COST;
  start->is_distant = now->type != old->type || now->degree != old->degree ||
                      !is_near(now->gamma / old->gamma, NEAR_GAMMA) || !is_near(ratio, NEAR_COST);
}

/* Forgets the origin of each point that has moved. */
static void drop_moved(const Transfer *transfer) {
  const SxPoints *points = transfer->dual->gram->points, *old = transfer->memo->dual->gram->points;
  for (gsize feature = 0; points != old && feature < points->dimensions; feature++) {
    const double *now = sx_points_feature(points, feature);
    const double *before = sx_points_feature(old, feature);
    for (gsize i = 0; i < points->count; i++)
      if (transfer->origins[i] != NO_POINT && now[i] != before[transfer->origins[i]])
        transfer->origins[i] = NO_POINT;
  }
}

/* out += K(points, the weighted points of `gram`) · weights, within the work that is left. */
static gboolean add_columns(const SxPoints *points, const SxGram *gram, const double *weights,
                            double *out, double *work_left) {
  gsize count = 0;
  for (gsize i = 0; i < gram->points->count; i++)
    count += weights[i] != 0;
  *work_left -= sx_kernel_cost(&gram->kernel, points->dimensions) * points->count * count;
  if (count > 0 && *work_left >= 0) {
    sx_autoshared const double *nonzero = NULL;
    sx_autoshared const SxPoints *centres = sx_gram_gather(gram, weights, &nonzero);
    sx_kernel_accumulate(&gram->kernel, points, centres, nonzero, out);
  }
  return *work_left >= 0;
}

/* Corrects the old K·c for what has gone and what has changed, and computes it for new points.
 * Leaves the start without residuals where that is much work, or would carry much rounding. */
static void carry_residuals(const Transfer *transfer, SxStart *start) {
  const SxDual *dual = transfer->dual;
  const SxGram *old = transfer->memo->dual->gram;
  const double *c = start->coefficients;
  sx_autoshared double *products = sx_shared_array(double, dual->stride);
  g_autofree double *gone = g_new0(double, old->points->count);
  g_autofree double *changes = g_new0(double, dual->count);
  g_autofree guint32 *fresh = g_new(guint32, dual->count);
  double mass = 0, work_left = MOST_WORK, moved = 0;
  gsize n_fresh = 0;
  for (gsize k = 0; k < old->points->count; k++)
    gone[k] = -transfer->ratio * transfer->memo->coefficients[k];
  for (gsize i = 0; i < dual->count; i++) {
    guint32 k = transfer->origins[i];
    mass += fabs(c[i]);
    if (k == NO_POINT) {
      changes[i] = c[i];
      fresh[n_fresh++] = i;
      continue;
    }
    products[i] =
        transfer->ratio * (transfer->memo->dual->targets[k] - transfer->memo->residuals[k]);
    changes[i] = fabs(c[i] + gone[k]) > 2 * DBL_EPSILON * fabs(c[i]) ? c[i] + gone[k] : 0;
    gone[k] = 0;
  }
  for (gsize k = 0; k < old->points->count; k++)
    moved += fabs(gone[k]);
  /* Scaling rounds every multiplier, and what has gone may have been far away. */
  start->noise = transfer->ratio * (transfer->memo->noise + DBL_EPSILON) +
                 DBL_EPSILON * 2 * moved * old->largest +
                 sx_dual_rounding(dual, 2 * moved + (transfer->ratio != 1) * mass / 8);
  /* A little drift is left to the solver, which clears it without blanking the picture. */
  if (sx_dual_has_drifted(dual, start->noise / 4, mass) || n_fresh > dual->count / 2 ||
      !add_columns(dual->gram->points, old, gone, products, &work_left) ||
      !add_columns(dual->gram->points, dual->gram, changes, products, &work_left))
    return;
  sx_autoshared const SxPoints *newcomers = sx_points_select(dual->gram->points, fresh, n_fresh);
  memset(changes, 0, n_fresh * sizeof *changes);
  if (n_fresh > 0 && !add_columns(newcomers, dual->gram, c, changes, &work_left))
    return;
  for (gsize k = 0; k < n_fresh; k++)
    products[fresh[k]] = changes[k];
  for (gsize i = 0; i < dual->count; i++)
    products[i] = dual->targets[i] - products[i];
  start->residuals = g_steal_pointer(&products);
}

SxStart sx_svm_recall(const SxProblem *problem, const SxDual *dual, double cost,
                      const SxSnapshot *warm, gconstpointer memo) {
  const Memo *known = memo;
  const double *alphas = known ? known->coefficients : sx_snapshot_array(warm, SX_ALPHAS);
  if (!alphas)
    return (SxStart){0};
  g_autofree guint32 *origins = find_origins(problem, warm->problem);
  Transfer transfer = {dual, known, origins, 1};
  SxStart start = {sx_shared_array(double, dual->stride), .is_distant = TRUE};
  if (known)
    compare_problems(&transfer, cost, &start);
  gboolean is_blank = TRUE;
  for (gsize i = 0; i < dual->count; i++) {
    guint32 k = origins[i];
    double old = k == NO_POINT ? 0 : fabs(alphas[k]), bound = dual->upper[i] - dual->lower[i];
    gboolean is_bounded =
        transfer.keeps_bounded && old > 0 && old == known->dual->upper[k] - known->dual->lower[k];
    double alpha = is_bounded ? bound : MIN(transfer.ratio * old, bound);
    start.coefficients[i] = sx_dual_sign(dual, i) * alpha;
    is_blank &= alpha == 0;
  }
  if (is_blank) {
    sx_shared_unref(start.coefficients);
    return (SxStart){0};
  }
  sx_dual_restore_sums(dual, start.coefficients);
  if (known && known->residuals &&
      sx_kernel_equal(&known->dual->gram->kernel, &dual->gram->kernel) &&
      known->dual->gram->points->dimensions == dual->gram->points->dimensions) {
    drop_moved(&transfer);
    carry_residuals(&transfer, &start);
  }
  return start;
}
