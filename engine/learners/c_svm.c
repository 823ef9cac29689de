/* The soft-margin machine: minimise ½‖w‖² + C·Σξ_i with y_i·f(x_i) ≥ 1 − ξ_i and ξ_i ≥ 0.
 * It is the general dual with p_i = 1, C_i = C and Σ y_i·a_i = 0. Class weights multiply C_i. */
#include "engine/learners/class_weights.h"
#include "engine/learners/machine.h"

#include <glib/gi18n-lib.h>

static SxDual *pose(SxMachine *machine, GError **error) {
  const SxProblem *problem = machine->problem;
  double weights[2];
  sx_class_weights_find(problem, weights);
  g_autofree double *shares =
      weights[0] == 1 && weights[1] == 1 ? NULL : g_new(double, problem->points->count);
  for (gsize i = 0; shares && i < problem->points->count; i++)
    shares[i] = weights[problem->labels[i]];
  return sx_machine_pose_margin(machine, sx_params_get(&problem->params, &sx_cost_param), shares);
}

const SxFormulation sx_c_svm = {
    {.about = {"c-svm", N_("SVM"), N_("Finds the widest margin, at a price C for each violation"),
               (const SxParamSpec *const[]){&sx_kernel_param, &sx_cost_param,
                                            &sx_class_weight_param, SX_MACHINE_PARAMS}},
     SX_MACHINE_METHODS},
    .pose = pose,
    .describe = sx_machine_describe_margin,
};
