/* Lin and Wang's fuzzy machine: minimise ½‖w‖² + C·Σ s_i·ξ_i with y_i·f(x_i) ≥ 1 − ξ_i, ξ_i ≥ 0.
 * It is the general dual with C_i = s_i·C. The membership is s_i = 1 − d_i/(r + δ·r), where d_i is
 * the distance to the mean of the point's class and r the largest in that class. */
#include "engine/base/shared.h"
#include "engine/learners/machine.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const SxDescriptor input_space = {"input", N_("Input space"),
                                         N_("Points far from their class’s mean count less")};
static const SxDescriptor feature_space = {
    "feature", N_("Kernel space"), N_("Distances go through the kernel, which suits rings")};

static const SxParamSpec distances_param = {
    .id = "distances",
    .label = N_("Distances"),
    .help = N_("Where a point’s distance to the mean of its class is measured"),
    .kind = SX_PARAM_CHOICE,
    .flags = SX_PARAM_TOLD,
    .choices = (const SxDescriptor *const[]){&input_space, &feature_space, NULL},
};

static const SxParamSpec delta_param = {
    .id = "delta",
    .label = N_("Fuzzy δ"),
    .help = N_("The membership falls to zero this many class radii beyond the farthest point"),
    .flags = SX_PARAM_LOGARITHMIC | SX_PARAM_ADVANCED | SX_PARAM_TOLD,
    .fallback = 0.01,
    .minimum = 1e-6,
    .maximum = 1e12,
    .slider_minimum = 1e-3,
    .slider_maximum = 10,
};

static const SxMarkScale membership_scale = {SX_MEMBERSHIPS,
                                             {N_("fainter: lower membership s"), N_("membership")}};
static const SxOverlayRole circle_role = {{N_("class radius"), N_("radius")}, SX_LOOK_DOTTED};

typedef struct {
  double radii[2];
  double memberships[];
} Facts;

/* The linear kernel's space is the input space. */
static gboolean needs_means(const SxMachine *machine) {
  return sx_params_get_choice(&machine->problem->params, &distances_param) == &feature_space &&
         !(machine->gram->kernel.type->capabilities & SX_KERNEL_IS_DOT);
}

/* These two give the squared distances of a class, and return the size of their rounding error. */

static double measure_in_input_space(const SxProblem *problem, guint label, double *squares) {
  const SxPoints *points = problem->points;
  g_autofree double *mean = g_new0(double, points->dimensions);
  double length = 0;
  sx_class_means_locate(problem, label, NULL, mean);
  for (gsize feature = 0; feature < points->dimensions; feature++) {
    const double *x = sx_points_feature(points, feature);
    length += mean[feature] * mean[feature];
    for (gsize i = 0; i < points->count; i++)
      squares[i] += (problem->labels[i] == label) * (x[i] - mean[feature]) * (x[i] - mean[feature]);
  }
  return 1e-26 * length;
}

static double measure_in_feature_space(const SxMachine *machine, guint label, double *squares) {
  const SxProblem *problem = machine->problem;
  const double *products = machine->means.products[label];
  double length = 0, size = sx_problem_count(problem, label);
  for (gsize i = 0; i < problem->points->count; i++)
    length += (problem->labels[i] == label) * products[i] / size;
  for (gsize i = 0; i < problem->points->count; i++)
    if (problem->labels[i] == label)
      squares[i] = MAX(0, machine->gram->diagonal[i] - 2 * products[i] + length);
  return 1e-13 * fabs(length);
}

static SxDual *pose(SxMachine *machine, GError **error) {
  const SxProblem *problem = machine->problem;
  gsize count = problem->points->count;
  Facts *facts = sx_shared_new(sizeof *facts + count * sizeof(double), NULL);
  g_autofree double *squares = g_new0(double, count);
  for (guint label = 0; label < 2; label++) {
    double noise = needs_means(machine) ? measure_in_feature_space(machine, label, squares)
                                        : measure_in_input_space(problem, label, squares);
    double largest = 0;
    for (gsize i = 0; i < count; i++)
      largest = MAX(largest, (problem->labels[i] == label) * squares[i]);
    facts->radii[label] = largest > noise ? sqrt(largest) : 0;
  }
  double stretch = 1 + sx_params_get(&problem->params, &delta_param);
  for (gsize i = 0; i < count; i++) {
    double reach = stretch * facts->radii[problem->labels[i]];
    facts->memberships[i] = reach > 0 ? 1 - sqrt(squares[i]) / reach : 1;
  }
  machine->facts = facts;
  return sx_machine_pose_margin(machine, sx_params_get(&problem->params, &sx_cost_param),
                                facts->memberships);
}

static void describe(const SxMachine *machine, const SxDualFigures *figures, SxSnapshot *snapshot) {
  const SxProblem *problem = machine->problem;
  const Facts *facts = machine->facts;
  sx_machine_describe_margin(machine, figures, snapshot);
  memcpy(sx_snapshot_add_array(snapshot, SX_MEMBERSHIPS), facts->memberships,
         problem->points->count * sizeof(double));
  if (!snapshot->opacities)
    snapshot->opacities = &membership_scale;
  if (needs_means(machine) || problem->points->dimensions != 2)
    return;
  for (int label = 0; label < 2; label++) {
    double circle[] = {0, 0, facts->radii[label]};
    sx_class_means_locate(problem, label, NULL, circle);
    sx_snapshot_add_overlay(snapshot, (SxOverlay){&circle_role, SX_SHAPE_CIRCLE, label, 3, circle});
  }
  sx_class_means_show(snapshot);
}

const SxFormulation sx_fuzzy_svm = {
    {.about = {"fuzzy-svm", N_("Fuzzy SVM"),
               N_("Each point pays C times its membership of its class"),
               (const SxParamSpec *const[]){&sx_kernel_param, &sx_cost_param, &distances_param,
                                            &delta_param, SX_MACHINE_PARAMS},
               .under_more = TRUE},
     SX_MACHINE_METHODS,
     .solver_needs = SX_SOLVES_OWN_TERMS},
    .needs_means = needs_means,
    .pose = pose,
    .describe = describe,
};
