#include "engine/learners/class_weights.h"

#include <glib/gi18n-lib.h>

static const SxParamSpec factor_param = {
    .id = "positive-weight",
    .label = N_("Weight of +1"),
    .help = N_("The points of class +1 pay this many times C"),
    .flags = SX_PARAM_LOGARITHMIC | SX_PARAM_ADVANCED | SX_PARAM_TOLD | SX_PARAM_OF_POSITIVE_CLASS,
    .fallback = 2,
    .minimum = 1e-6,
    .maximum = 1e6,
    .slider_minimum = 0.01,
    .slider_maximum = 100,
};

static const SxDescriptor none = {"none", N_("None"), N_("Every point pays C")};
static const SxDescriptor balanced = {"balanced", N_("Balanced"),
                                      N_("Both classes weigh the same in all")};
static const SxDescriptor factor = {"factor", N_("Factor for +1"),
                                    N_("Class +1 pays a multiple of C; a number chooses this"),
                                    (const SxParamSpec *const[]){&factor_param, NULL}};

const SxParamSpec sx_class_weight_param = {
    .id = "class-weight",
    .label = N_("Class weights"),
    .help = N_("Makes the violations of one class dearer"),
    .kind = SX_PARAM_CHOICE,
    .flags = SX_PARAM_ADVANCED | SX_PARAM_TOLD | SX_PARAM_TAKES_NUMBER,
    .choices = (const SxDescriptor *const[]){&none, &balanced, &factor, NULL},
};

void sx_class_weights_find(const SxProblem *problem, double weights[2]) {
  const SxDescriptor *choice = sx_params_get_choice(&problem->params, &sx_class_weight_param);
  weights[0] = 1;
  weights[1] = choice == &factor ? sx_params_get(&problem->params, &factor_param) : 1;
  for (guint label = 0; choice == &balanced && label < 2; label++)
    weights[label] = problem->points->count / 2.0 / sx_problem_count(problem, label);
}
