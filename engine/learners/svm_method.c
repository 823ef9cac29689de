#include "engine/learners/svm_method.h"

#include "engine/learners/learner.h"
#include "engine/learners/machine.h"

#include <glib/gi18n-lib.h>

static const SxMarkScale discarded = {SX_KEPT, {N_("discarded for good"), N_("discarded")}};

const char *sx_svm_objection(const SxParams *params, const SxSolverType *solver) {
  const SxStepperType *learner = sx_params_get_choice(params, &sx_learner_param);
  guint needs = learner->solver_needs;
  if (sx_kernel_from_params(params).indefinite)
    needs |= SX_SOLVES_INDEFINITE;
  /* Only a learner with needs is a formulation. Each link of a chain must reach its optimum. */
  if (learner->solver_needs && ((const SxFormulation *)learner)->resume && solver->departure)
    return _("it does not reach the optimum, on which this machine’s next solve builds");
  guint lacks = needs & ~solver->abilities;
  return lacks & SX_SOLVES_TWO_SUMS     ? _("it keeps one equality constraint, not two")
         : lacks & SX_SOLVES_OWN_TERMS  ? _("it solves only the squared-slack form of the C-SVM")
         : lacks & SX_SOLVES_INDEFINITE ? _("this kernel can break Mercer’s condition")
                                        : NULL;
}

gboolean sx_svm_may_start_warm(const SxParams *params) {
  const SxSolverType *solver = sx_params_get_choice(params, &sx_solver_param);
  return !solver->departure;
}

gboolean sx_svm_method_is_new(const SxParams *params, const SxParams *before) {
  const SxSolverType *solver = sx_params_get_choice(params, &sx_solver_param);
  const SxParamSpec *size = solver->set_size;
  return !solver->about.replayed_as &&
         (sx_params_get_choice(before, &sx_solver_param) != solver ||
          (size && sx_params_get(before, size) != sx_params_get(params, size)));
}

void sx_svm_describe_method(SxSnapshot *snapshot, const SxSolver *solver) {
  const SxSolverType *type = solver->type;
  snapshot->notices |= type->departure;
  if (type->about.replayed_as)
    return;
  sx_numbers_set(&snapshot->scalars, SX_KERNEL_EVALUATIONS, (double)solver->evaluations);
  if (solver->started_warm)
    sx_numbers_set(&snapshot->scalars, SX_STARTED_WARM, 1);
  double *working = solver->working ? sx_snapshot_add_array(snapshot, SX_WORKING) : NULL;
  for (gsize k = 0; working && k < solver->n_working; k++)
    working[solver->working[k]] = 1;
  if (solver->candidates)
    memcpy(sx_snapshot_add_array(snapshot, SX_CANDIDATES), solver->candidates,
           solver->dual->count * sizeof(double));
  if (!type->has_discarded)
    return;
  double *kept = sx_snapshot_add_array(snapshot, SX_KEPT);
  for (gsize i = 0; i < solver->dual->count; i++)
    kept[i] = !type->has_discarded(solver, i);
  snapshot->opacities = &discarded;
}
