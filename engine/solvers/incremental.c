/* The batch-incremental training of Syed, Liu and Sung (1999): each step solves the support vectors
 * so far together with the next batch, and discards the other points for good. A discarded point
 * may turn out to matter, so the result is approximate and depends on the order. */
#include "engine/solvers/decomposition.h"

#include <glib/gi18n-lib.h>

static const SxParamSpec batch_param = {
    .id = "batch",
    .label = N_("Batch"),
    .help = N_("How many new points each step learns from"),
    .kind = SX_PARAM_INTEGER,
    .flags = SX_PARAM_ADVANCED,
    .fallback = 10,
    .minimum = 2,
    .maximum = 1e9,
};

/* Each class is read in its own order, at a pace that fits its size. Data often come one class
 * after the other, and a batch of one class has no support vectors to keep. */
typedef struct {
  gsize read[2];
  gsize next[2]; /* every earlier point of the class has been read */
} Progress;

typedef struct {
  SxDecomposition decomposition;
  Progress done, begun;
} Incremental;

static guint class_of(const SxDual *dual, gsize point) {
  return sx_dual_sign(dual, point) > 0;
}

static gsize count_read(const Progress *progress) {
  return progress->read[0] + progress->read[1];
}

static gsize read_point(const SxDual *dual, const gsize sizes[2], Progress *progress) {
  gsize *next = progress->next;
  for (guint side = 0; side < 2; side++)
    while (next[side] < dual->count && class_of(dual, next[side]) != side)
      next[side]++;
  gsize shares[] = {progress->read[0] * sizes[1], progress->read[1] * sizes[0]};
  guint side = shares[0] == shares[1] ? next[1] < next[0] : shares[1] < shares[0];
  progress->read[side]++;
  return next[side]++;
}

static void choose(SxDecomposition *decomposition, const SxDualFigures *figures,
                   guint8 *is_member) {
  Incremental *self = (Incremental *)decomposition;
  const SxDual *dual = decomposition->solver.dual;
  gsize sizes[2] = {0}, n_new = MIN(dual->set_size, dual->count - count_read(&self->done));
  for (gsize i = 0; i < dual->count; i++)
    sizes[class_of(dual, i)]++;
  sx_decomposition_keep_support(&decomposition->solver, is_member);
  for (gsize k = 0; k < n_new; k++)
    is_member[read_point(dual, sizes, &self->begun)] = TRUE;
  decomposition->event.id = SX_EVENT_BATCH;
  sx_numbers_set(&decomposition->event.numbers, "added", n_new);
  sx_numbers_set(&decomposition->event.numbers, "unread", dual->count - count_read(&self->begun));
}

/* The method scores only each new batch. The other points' scores serve the picture. */
static guint64 conclude(SxDecomposition *decomposition, gsize n_changed) {
  Incremental *self = (Incremental *)decomposition;
  guint64 n_new = count_read(&self->begun) - count_read(&self->done);
  self->done = self->begun;
  return n_new * (decomposition->n_members - n_new);
}

static void judge(SxDecomposition *decomposition, const SxDualFigures *figures) {
  SxSolver *solver = &decomposition->solver;
  gboolean has_read_all = count_read(&((Incremental *)solver)->done) == solver->dual->count;
  sx_solver_judge(solver, has_read_all ? 0 : G_MAXDOUBLE, sx_solver_blur(solver, figures));
}

static void step(SxSolver *solver, SxBudget budget, SxEvent *event) {
  sx_decomposition_step(solver, &(SxDecompositionRules){choose, judge, conclude}, budget, event);
}

/* Points that are discarded or yet to come have no say. */
static void amend(const SxSolver *solver, SxDualFigures *figures) {
  const SxDecomposition *self = (const SxDecomposition *)solver;
  figures->biases[0] = self->last.biases[0];
  figures->violation = self->last.violation;
}

static gboolean has_discarded(const SxSolver *solver, gsize point) {
  return point < ((const Incremental *)solver)->done.next[class_of(solver->dual, point)] &&
         solver->coefficients[point] == 0;
}

const SxSolverType sx_incremental_solver = {
    .about = {"incremental", N_("Incremental"),
              N_("Learns batch by batch and keeps only the support vectors, so it is approximate"),
              (const SxParamSpec *const[]){&batch_param, NULL}},
    .abilities = SX_SOLVES_OWN_TERMS | SX_SOLVES_INDEFINITE,
    .departure = SX_NOTICE_APPROXIMATE,
    .set_size = &batch_param,
    .size = sizeof(Incremental),
    .step = step,
    .amend = amend,
    .has_discarded = has_discarded,
    .unshare = sx_decomposition_unshare,
    .clear = sx_decomposition_clear,
};
