/* The k nearest training points vote. */
#include "engine/learners/at_once.h"
#include "engine/model/neighbours.h"

#include <glib/gi18n-lib.h>

static const SxParamSpec k_param = {
    .id = "k",
    .label = "k",
    .help = N_("How many of the nearest training points vote"),
    .kind = SX_PARAM_INTEGER,
    .fallback = 5,
    .minimum = 1,
    .maximum = SX_MAX_NEIGHBOURS,
    .slider_minimum = 1,
    .slider_maximum = 31,
    .low_word = N_("ragged"),
    .high_word = N_("smooth"),
};

static SxStepper *create(const SxProblem *problem, const SxSnapshot *warm, GError **error) {
  guint k = (guint)sx_params_get(&problem->params, &k_param);
  SxSnapshot *snapshot = sx_snapshot_new(problem, SX_STATUS_CONVERGED, 0);
  snapshot->predictor = sx_neighbours_new(problem->points, problem->labels, problem->n_classes, k);
  snapshot->notices = k >= problem->points->count ? SX_NOTICE_ALL_VOTE : 0;
  return sx_at_once_new(snapshot);
}

const SxStepperType sx_knn = {
    .about = {"knn", N_("Nearest neighbours"), N_("The k nearest training points vote"),
              (const SxParamSpec *const[]){&k_param, NULL}, .under_more = TRUE},
    .create = create,
    .takes_many_classes = TRUE,
};
