/* The decomposition of Osuna, Freund and Girosi (1997), with Joachims's choice of working set:
 * half are the points that most want to rise, and half those that most want to fall. */
#include "engine/solvers/decomposition.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const SxParamSpec size_param = {
    .id = "working-set",
    .label = N_("Working set"),
    .help = N_("How many multipliers each step optimises"),
    .kind = SX_PARAM_INTEGER,
    .flags = SX_PARAM_ADVANCED,
    .fallback = 6,
    .minimum = 2,
    .maximum = 1e6,
};

static void choose(SxDecomposition *self, const SxDualFigures *figures, guint8 *is_member) {
  const SxSolver *solver = &self->solver;
  gsize room = solver->dual->set_size;
  room -= sx_decomposition_recruit(solver, figures, SX_RISING, -INFINITY, room / 2, is_member);
  room -= sx_decomposition_recruit(solver, figures, SX_FALLING, -INFINITY, room, is_member);
  if (room > 0)
    sx_decomposition_recruit(solver, figures, SX_RISING, -INFINITY, room, is_member);
  self->event.id = SX_EVENT_WORKING_SET;
  sx_numbers_set(&self->event.numbers, "violation", figures->violation);
  sx_numbers_set(&self->event.numbers, "old_objective", figures->objective);
}

static void step(SxSolver *solver, SxBudget budget, SxEvent *event) {
  sx_decomposition_step(solver, &(SxDecompositionRules){choose}, budget, event);
}

const SxSolverType sx_osuna_solver = {
    .about = {"osuna", N_("Osuna"),
              N_("Optimises a working set of fixed size while the other multipliers are frozen"),
              (const SxParamSpec *const[]){&size_param, NULL}},
    .abilities = SX_SOLVES_ANY,
    .set_size = &size_param,
    .size = sizeof(SxDecomposition),
    .step = step,
    .unshare = sx_decomposition_unshare,
    .clear = sx_decomposition_clear,
};
