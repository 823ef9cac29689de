#include "ui/render/view.h"

#include <glib/gi18n-lib.h>

extern const SxViewType sx_canvas_view;

const SxParamSpec sx_view_param = {
    .id = "view",
    .label = N_("View"),
    .help = N_("Which picture to draw"),
    .kind = SX_PARAM_CHOICE,
    .choices = (const SxDescriptor *const[]){&sx_canvas_view.about, NULL},
};
