#include "engine/kernels/kernel.h"

#include "engine/kernels/kernel_loops.h"
#include "engine/kernels/sum.h"

#include <glib/gi18n-lib.h>

extern const SxKernelType sx_linear_kernel, sx_polynomial_kernel, sx_rbf_kernel, sx_sigmoid_kernel;

const SxParamSpec sx_kernel_param = {
    .id = "kernel",
    .label = N_("Kernel"),
    .help = N_("How the similarity of two points is measured"),
    .kind = SX_PARAM_CHOICE,
    .fallback = 2,
    .choices = (const SxDescriptor *const[]){&sx_linear_kernel.about, &sx_polynomial_kernel.about,
                                             &sx_rbf_kernel.about, &sx_sigmoid_kernel.about, NULL},
};

SxKernel sx_kernel_from_params(const SxParams *params) {
  SxKernel kernel = {sx_params_get_choice(params, &sx_kernel_param), .gamma = 1, .degree = 1};
  if (kernel.type->configure)
    kernel.type->configure(&kernel, params);
  return kernel;
}

gboolean sx_kernel_equal(const SxKernel *one, const SxKernel *other) {
  return one->type == other->type && one->gamma == other->gamma && one->coef0 == other->coef0 &&
         one->degree == other->degree;
}

void sx_kernel_column(const SxKernel *kernel, const SxPoints *points, const SxPoints *others,
                      gsize other, double *out) {
  sx_kernel_loops()->compare(kernel->type->capabilities & SX_KERNEL_OF_DISTANCE,
                             (SxSpan){points, 0, points->stride}, (SxSpan){others, other, 1}, out);
  kernel->type->apply(kernel, out, points->stride);
}

void sx_kernel_accumulate(const SxKernel *kernel, const SxPoints *points, const SxPoints *centres,
                          const double *weights, double *out) {
  g_autoptr(SxSum) sum = sx_sum_new(kernel, points, centres, weights, out);
  sx_sum_advance(sum, SX_UNLIMITED, NULL);
}
