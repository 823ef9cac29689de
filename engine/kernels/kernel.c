#include "engine/kernels/kernel.h"

#include <glib/gi18n-lib.h>
#include <string.h>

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

void sx_kernel_column(const SxKernel *kernel, const SxPoints *points, const SxPoints *others,
                      gsize other, double *out) {
  gboolean of_distance = kernel->type->capabilities & SX_KERNEL_OF_DISTANCE;
  memset(out, 0, points->stride * sizeof *out);
  for (gsize feature = 0; feature < points->dimensions; feature++) {
    const double *x = sx_points_feature(points, feature);
    double z = sx_points_feature(others, feature)[other];
    for (gsize i = 0; i < points->stride; i++)
      out[i] += of_distance ? (x[i] - z) * (x[i] - z) : x[i] * z;
  }
  kernel->type->apply(kernel, out, points->stride);
}

void sx_kernel_accumulate(const SxKernel *kernel, const SxPoints *points, const SxPoints *centres,
                          const double *weights, double *out) {
  g_autofree double *column = g_new(double, points->stride + 1);
  for (gsize j = 0; j < centres->count; j++) {
    sx_kernel_column(kernel, points, centres, j, column);
    for (gsize i = 0; i < points->count; i++)
      out[i] += weights[j] * column[i];
  }
}
