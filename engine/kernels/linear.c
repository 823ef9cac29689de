#include "engine/kernels/kernel.h"

#include <glib/gi18n-lib.h>

static void apply(const SxKernel *kernel, double *values, gsize count) {
}

const SxKernelType sx_linear_kernel = {
    .about = {"linear", N_("Linear"), "K(x,z) = x·z"},
    .capabilities = SX_KERNEL_IS_DOT | SX_KERNEL_POLYNOMIAL,
    .apply = apply,
};
