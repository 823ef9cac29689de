#include "engine/learners/learner.h"

#include "engine/learners/machine.h"

#include <glib/gi18n-lib.h>

extern const SxStepperType sx_perceptron, sx_batch_perceptron, sx_pocket, sx_kernel_perceptron,
    sx_nearest_mean, sx_knn;
extern const SxStepperType sx_ls_svm;
extern const SxFormulation sx_c_svm, sx_hard_svm, sx_nu_svm, sx_fuzzy_svm, sx_centre_svm;

const SxParamSpec sx_learner_param = {
    .id = "learner",
    .label = N_("Learner"),
    .help = N_("The method that learns the boundary"),
    .kind = SX_PARAM_CHOICE,
    .fallback = 1,
    .choices =
        (const SxDescriptor *const[]){
            &sx_perceptron.about,
            &sx_c_svm.learner.about,
            &sx_batch_perceptron.about,
            &sx_pocket.about,
            &sx_kernel_perceptron.about,
            &sx_hard_svm.learner.about,
            &sx_nu_svm.learner.about,
            &sx_ls_svm.about,
            &sx_fuzzy_svm.learner.about,
            &sx_centre_svm.learner.about,
            &sx_nearest_mean.about,
            &sx_knn.about,
            NULL,
        },
};

const SxParamSpec sx_seed_param = {
    .id = "seed",
    .label = N_("Seed"),
    .help = N_("The same seed gives the same random choices"),
    .kind = SX_PARAM_INTEGER,
    .flags = SX_PARAM_ADVANCED,
    .fallback = 1,
    .maximum = G_MAXUINT32,
};

gboolean sx_learner_needs_scheme(const SxParams *params, guint n_classes) {
  const SxStepperType *learner = sx_params_get_choice(params, &sx_learner_param);
  return n_classes > 2 && !learner->takes_many_classes;
}

gboolean sx_learner_takes_steps(const SxParams *params) {
  return ((const SxStepperType *)sx_params_get_choice(params, &sx_learner_param))->step != NULL;
}
