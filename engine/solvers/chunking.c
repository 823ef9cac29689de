/* Chunking, after Vapnik and Boser: each step solves the support vectors so far together with the
 * worst violators among the other points. */
#include "engine/solvers/decomposition.h"

#include <glib/gi18n-lib.h>

static const SxParamSpec chunk_param = {
    .id = "chunk",
    .label = N_("Chunk"),
    .help = N_("How many violators join the support vectors at each step"),
    .kind = SX_PARAM_INTEGER,
    .flags = SX_PARAM_ADVANCED,
    .fallback = 6,
    .minimum = 2,
    .maximum = 1e6,
};

static void choose(SxDecomposition *self, const SxDualFigures *figures, guint8 *is_member) {
  const SxSolver *solver = &self->solver;
  gsize wanted = solver->dual->set_size, n_added = 0;
  double least = solver->dual->tolerance / 4;
  sx_decomposition_keep_support(solver, is_member);
  /* Until a free point pins b, violators on one side alone might move nothing but b. */
  if (!figures->is_pinned)
    n_added = sx_decomposition_recruit(solver, figures, SX_RISING, least, wanted / 2, is_member);
  n_added += sx_decomposition_recruit(solver, figures,
                                      figures->is_pinned ? SX_RISING | SX_FALLING : SX_FALLING,
                                      least, wanted - n_added, is_member);
  self->event.id = SX_EVENT_CHUNK;
  sx_numbers_set(&self->event.numbers, "added", n_added);
  sx_numbers_set(&self->event.numbers, "old_objective", figures->objective);
}

static void step(SxSolver *solver, SxBudget budget, SxEvent *event) {
  sx_decomposition_step(solver, &(SxDecompositionRules){choose}, budget, event);
}

const SxSolverType sx_chunking_solver = {
    .about = {"chunking", N_("Chunking"),
              N_("Solves the support vectors so far together with the worst violators"),
              (const SxParamSpec *const[]){&chunk_param, NULL}},
    .abilities = SX_SOLVES_ANY,
    .set_size = &chunk_param,
    .size = sizeof(SxDecomposition),
    .step = step,
    .unshare = sx_decomposition_unshare,
    .clear = sx_decomposition_clear,
};
