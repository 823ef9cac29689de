/* The soft-margin machine: minimise ½‖w‖² + C·Σξ_i with y_i·f(x_i) ≥ 1 − ξ_i and ξ_i ≥ 0.
 * It is the general dual with p_i = 1, C_i = C and Σ y_i·a_i = 0. */
#include "engine/learners/machine.h"

#include <glib/gi18n-lib.h>

static SxDual *pose(SxMachine *machine, GError **error) {
  double cost = sx_params_get(&machine->problem->params, &sx_cost_param);
  return sx_machine_pose_margin(machine, cost, NULL);
}

const SxFormulation sx_c_svm = {
    {.about = {"c-svm", N_("SVM"), N_("Finds the widest margin, at a price C for each violation"),
               (const SxParamSpec *const[]){&sx_kernel_param, &sx_cost_param, SX_MACHINE_PARAMS}},
     SX_MACHINE_METHODS},
    .pose = pose,
    .describe = sx_machine_describe_margin,
};
