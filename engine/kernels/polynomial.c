#include "engine/kernels/kernel.h"
#include "engine/kernels/kernel_loops.h"

#include <glib/gi18n-lib.h>

static const SxParamSpec degree_param = {
    .id = "degree",
    .label = N_("Degree"),
    .help = N_("The highest power of the coordinates in the boundary"),
    .kind = SX_PARAM_INTEGER,
    .fallback = 3,
    .minimum = 1,
    .maximum = 20,
    .slider_minimum = 1,
    .slider_maximum = 10,
};

static const SxParamSpec gamma_param = {
    .id = "gamma",
    .scope = "poly",
    .label = "γ",
    .help = N_("The weight of x·z against the constant term"),
    .flags = SX_PARAM_LOGARITHMIC | SX_PARAM_INVERSE_SPREAD | SX_PARAM_KEPT_WHEN_DRAWN,
    .fallback = 1,
    .minimum = 1e-200,
    .maximum = 1e200,
    .slider_minimum = 1e-3,
    .slider_maximum = 1e3,
};

static const SxParamSpec coef0_param = {
    .id = "coef0",
    .scope = "poly",
    .label = "coef0",
    .help = N_("The constant term: the weight of the lower powers"),
    .fallback = 1,
    .minimum = -1e12,
    .maximum = 1e12,
    .slider_minimum = 0,
    .slider_maximum = 5,
};

static void configure(SxKernel *kernel, const SxParams *params) {
  kernel->gamma = sx_params_get(params, &gamma_param);
  kernel->coef0 = sx_params_get(params, &coef0_param);
  kernel->degree = (guint)sx_params_get(params, &degree_param);
  kernel->indefinite = kernel->coef0 < 0 && kernel->degree > 1;
}

static void apply(const SxKernel *kernel, double *values, gsize count) {
  sx_kernel_loops()->power(values, count, kernel->gamma, kernel->coef0, kernel->degree);
}

const SxKernelType sx_polynomial_kernel = {
    .about = {"poly", N_("Polynomial"), "K(x,z) = (γ x·z + coef0)^degree",
              (const SxParamSpec *const[]){&degree_param, &gamma_param, &coef0_param, NULL}},
    .capabilities = SX_KERNEL_POLYNOMIAL,
    .configure = configure,
    .apply = apply,
};
