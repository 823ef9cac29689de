#include "engine/learners/perceptron_params.h"

#include "engine/base/error.h"
#include "engine/learners/learner.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static const SxParamSpec *const seeded[] = {&sx_seed_param, NULL};

static const SxDescriptor cyclic = {"cyclic", N_("Cyclic"), N_("Visit the points in their order")};
static const SxDescriptor shuffled = {"random", N_("Random"),
                                      N_("Visit the points in a new order on each pass"), seeded};

const SxParamSpec sx_perceptron_order_param = {
    .id = "order",
    .label = N_("Order"),
    .help = N_("The order in which points are checked for mistakes"),
    .kind = SX_PARAM_CHOICE,
    .choices = (const SxDescriptor *const[]){&cyclic, &shuffled, NULL},
};

#define START_VALUE(name, symbol, value)                                                           \
  &(const SxParamSpec) {                                                                           \
    .id = (name), .label = (symbol), .fallback = (value), .minimum = -1e12, .maximum = 1e12,       \
    .help = N_("Of the typed start; in scaled units where the features are scaled"),               \
  }

static const SxParamSpec *const typed_values[] = {START_VALUE("start-w1", "w₁", 1),
                                                  START_VALUE("start-w2", "w₂", 0),
                                                  START_VALUE("start-b", "b", 0), NULL};

static const SxDescriptor zero_start = {"zero", N_("From zero"), N_("w = 0 and b = 0")};
static const SxDescriptor random_start = {"random", N_("At random"),
                                          N_("Each weight and b from −1 to 1"), seeded};
static const SxDescriptor typed_start = {"typed", N_("As typed"), N_("Your own w and b"),
                                         typed_values};

const SxParamSpec sx_perceptron_start_param = {
    .id = "start",
    .label = N_("Start"),
    .help = N_("The line before the first step"),
    .kind = SX_PARAM_CHOICE,
    .flags = SX_PARAM_TAKES_LIST,
    .choices = (const SxDescriptor *const[]){&zero_start, &random_start, &typed_start, NULL},
};

const SxParamSpec sx_perceptron_rate_param = {
    .id = "rate",
    .label = "η",
    .help = N_("The learning rate. From a zero start it only rescales w and b"),
    .flags = SX_PARAM_LOGARITHMIC,
    .fallback = 1,
    .minimum = 1e-12,
    .maximum = 1e12,
    .slider_minimum = 0.01,
    .slider_maximum = 10,
    .low_word = N_("small"),
    .high_word = N_("large"),
};

const SxParamSpec sx_many_solutions_param = {
    .id = "many-solutions",
    .label = N_("Many solutions"),
    .help = N_("Draw perceptrons from other starts and orders, and the one line of widest margin"),
    .kind = SX_PARAM_FLAG,
    .flags = SX_PARAM_NEEDS_TWO_CLASSES,
    .maximum = 1,
};

const SxParamSpec sx_perceptron_steps_param = {
    .id = "max-steps",
    .scope = "perceptron",
    .label = N_("Step limit"),
    .help = N_("Stop after this many steps"),
    .kind = SX_PARAM_INTEGER,
    .flags = SX_PARAM_ADVANCED,
    .fallback = 100000,
    .minimum = 1,
    .maximum = 1e15,
};

const SxParamSpec *const sx_perceptron_line_params[] = {
    &sx_perceptron_rate_param, &sx_perceptron_order_param, &sx_perceptron_start_param,
    &sx_many_solutions_param,  &sx_perceptron_steps_param, NULL};

gboolean sx_perceptron_shuffles(const SxParams *params) {
  return sx_params_get_choice(params, &sx_perceptron_order_param) == &shuffled;
}

gboolean sx_perceptron_check_start(const SxProblem *problem, GError **error) {
  if (problem->points->dimensions == 2 ||
      sx_params_get_choice(&problem->params, &sx_perceptron_start_param) != &typed_start)
    return TRUE;
  g_set_error(error, SX_ERROR, SX_ERROR_PARAMETER,
              _("A typed start needs two features, and the data have %zu"),
              problem->points->dimensions);
  return FALSE;
}

gboolean sx_perceptron_start(const SxParams *params, SxRandom *random, gsize dimensions,
                             double *line) {
  const SxDescriptor *start = sx_params_get_choice(params, &sx_perceptron_start_param);
  gboolean is_zero = TRUE;
  for (gsize i = 0; i <= dimensions; i++) {
    /* Hundredths, which can be followed by hand. */
    line[i] = start == &random_start  ? round(sx_random_uniform(random, -100, 100)) / 100
              : start == &typed_start ? sx_params_get(params, typed_values[i])
                                      : 0;
    is_zero &= line[i] == 0;
  }
  return is_zero;
}

void sx_perceptron_randomise(SxParams *params, guint32 seed) {
  sx_params_set_choice(params, &sx_perceptron_order_param, &shuffled);
  sx_params_set_choice(params, &sx_perceptron_start_param, &random_start);
  sx_params_set(params, &sx_seed_param, seed);
}
