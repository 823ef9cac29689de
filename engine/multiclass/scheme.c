#include "engine/multiclass/scheme.h"

#include <glib/gi18n-lib.h>

extern const SxStepperType sx_one_vs_one;

const SxParamSpec sx_multiclass_param = {
    .id = "multiclass",
    .label = N_("Many classes"),
    .help = N_("How two-class machines are combined"),
    .kind = SX_PARAM_CHOICE,
    .flags = SX_PARAM_ADVANCED,
    .choices = (const SxDescriptor *const[]){&sx_one_vs_one.about, NULL},
};
