/* The hard-margin machine: minimise ½‖w‖² with y_i·f(x_i) ≥ 1. It is the general dual with p_i = 1
 * and no upper bound. Its boundary bisects the shortest segment between the classes' hulls. */
#include "engine/base/shared.h"
#include "engine/learners/hulls.h"
#include "engine/learners/machine.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const SxOverlayRole nearest_role = {{N_("nearest points of the hulls"), N_("nearest")},
                                           SX_LOOK_STRONG};
static const SxOverlayRole so_far_role = {{N_("from hull to hull, by α"), N_("hull to hull")},
                                          SX_LOOK_STRONG};

/* The facts are the hulls' corners, where the hulls can be drawn. */
static SxDual *pose(SxMachine *machine, GError **error) {
  if (machine->gram->kernel.type->capabilities & SX_KERNEL_IS_DOT &&
      machine->problem->points->dimensions == 2)
    machine->facts = sx_hulls_corners(machine->problem);
  return sx_machine_pose_margin(machine, INFINITY, NULL);
}

/* Each class's mean, weighted by α, lies in its hull. At the optimum they are the nearest pair. */
static void show_segment(SxSnapshot *snapshot) {
  double ends[4];
  for (gsize label = 0; label < 2; label++)
    if (!sx_class_means_locate(snapshot->problem, label, sx_snapshot_array(snapshot, SX_ALPHAS),
                               ends + 2 * label))
      return;
  gboolean is_optimal =
      snapshot->status == SX_STATUS_CONVERGED && !(snapshot->notices & SX_NOTICE_APPROXIMATE);
  sx_snapshot_add_overlay(snapshot, (SxOverlay){is_optimal ? &nearest_role : &so_far_role,
                                                SX_SHAPE_SEGMENT, SX_NO_CLASS, 4, ends});
}

static void describe(const SxMachine *machine, const SxDualFigures *figures, SxSnapshot *snapshot) {
  sx_machine_describe_margin(machine, figures, snapshot);
  if (!machine->facts)
    return;
  sx_hulls_show(snapshot, machine->facts, snapshot->status == SX_STATUS_NOT_SEPARABLE);
  show_segment(snapshot);
}

const SxFormulation sx_hard_svm = {
    {.about = {"hard-svm", N_("Hard-margin SVM"),
               N_("Finds the widest margin with no point inside it"),
               (const SxParamSpec *const[]){&sx_kernel_param, SX_MACHINE_PARAMS},
               .under_more = TRUE},
     SX_MACHINE_METHODS},
    .pose = pose,
    .describe = describe,
};
