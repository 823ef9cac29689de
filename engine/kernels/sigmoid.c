#include "engine/kernels/kernel.h"
#include "engine/kernels/kernel_loops.h"

#include <glib/gi18n-lib.h>

static const SxParamSpec gamma_param = {
    .id = "gamma",
    .scope = "sigmoid",
    .label = "γ",
    .help = N_("How steeply the kernel rises with x·z"),
    .flags = SX_PARAM_LOGARITHMIC | SX_PARAM_INVERSE_SPREAD,
    .fallback = 1,
    .minimum = 1e-200,
    .maximum = 1e200,
    .slider_minimum = 1e-3,
    .slider_maximum = 1e3,
};

static const SxParamSpec coef0_param = {
    .id = "coef0",
    .scope = "sigmoid",
    .label = "coef0",
    .help = N_("Shifts where the kernel changes sign"),
    .fallback = 0,
    .minimum = -1e12,
    .maximum = 1e12,
    .slider_minimum = -5,
    .slider_maximum = 5,
};

static void configure(SxKernel *kernel, const SxParams *params) {
  kernel->gamma = sx_params_get(params, &gamma_param);
  kernel->coef0 = sx_params_get(params, &coef0_param);
  kernel->indefinite = TRUE;
}

static void apply(const SxKernel *kernel, double *values, gsize count) {
  sx_kernel_loops()->tangent(values, count, kernel->gamma, kernel->coef0);
}

const SxKernelType sx_sigmoid_kernel = {
    .about = {"sigmoid", N_("Sigmoid"), "K(x,z) = tanh(γ x·z + coef0)",
              (const SxParamSpec *const[]){&gamma_param, &coef0_param, NULL}},
    .configure = configure,
    .apply = apply,
};
