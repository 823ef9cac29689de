#include "engine/kernels/kernel.h"
#include "engine/kernels/kernel_loops.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static double sigma_from_gamma(double gamma) {
  return sqrt(0.5 / gamma);
}

static double gamma_from_sigma(double sigma) {
  return sigma > 0 ? 0.5 / (sigma * sigma) : NAN;
}

static const SxParamSpec gamma_param = {
    .id = "gamma",
    .scope = "rbf",
    .label = "γ",
    .help = N_("How quickly a point’s influence fades with distance"),
    .flags = SX_PARAM_LOGARITHMIC | SX_PARAM_INVERSE_SPREAD,
    .fallback = 1,
    .minimum = 1e-200,
    .maximum = 1e200,
    .slider_minimum = 1e-3,
    .slider_maximum = 1e3,
    .low_word = N_("wide"),
    .high_word = N_("tight"),
    .alias = &(const SxParamAlias){"σ", sigma_from_gamma, gamma_from_sigma},
};

static void configure(SxKernel *kernel, const SxParams *params) {
  kernel->gamma = sx_params_get(params, &gamma_param);
}

static void apply(const SxKernel *kernel, double *values, gsize count) {
  sx_kernel_loops()->exponential(values, count, -kernel->gamma);
}

const SxKernelType sx_rbf_kernel = {
    .about = {"rbf", N_("RBF"), "K(x,z) = exp(−γ‖x−z‖²)",
              (const SxParamSpec *const[]){&gamma_param, NULL}},
    .capabilities = SX_KERNEL_OF_DISTANCE | SX_KERNEL_SEPARABLE | SX_KERNEL_GAUSSIAN,
    .configure = configure,
    .apply = apply,
};
