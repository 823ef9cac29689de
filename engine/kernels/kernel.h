/* Kernels, with LIBSVM's parameters. Each is a function of x·z or of ‖x−z‖². */
#pragma once

#include "engine/base/params.h"
#include "engine/data/points.h"

typedef struct SxKernel SxKernel;

typedef enum {
  SX_KERNEL_OF_DISTANCE = 1 << 0, /* takes ‖x−z‖² rather than x·z */
  SX_KERNEL_IS_DOT = 1 << 1,      /* is x·z itself, so a model collapses to w */
  SX_KERNEL_POLYNOMIAL = 1 << 2,  /* a polynomial in x, of the kernel's degree */
  SX_KERNEL_SEPARABLE = 1 << 3,   /* a product of the same kernel over each feature */
  SX_KERNEL_GAUSSIAN = 1 << 4, /* is exp(−γ‖x−z‖²), so sums of it have a short series */
} SxKernelCapabilities;

typedef struct {
  SxDescriptor about;
  SxKernelCapabilities capabilities;
  void (*configure)(SxKernel *kernel, const SxParams *params);
  /* Turns x·z or ‖x−z‖² into K(x,z), in place. */
  void (*apply)(const SxKernel *kernel, double *values, gsize count);
} SxKernelType;

struct SxKernel {
  const SxKernelType *type;
  double gamma;
  double coef0;
  guint degree;
  gboolean indefinite; /* Mercer's condition may fail with these parameters */
};

/* The registry. */
extern const SxParamSpec sx_kernel_param;

SxKernel sx_kernel_from_params(const SxParams *params);

gboolean sx_kernel_equal(const SxKernel *one, const SxKernel *other);

/* out[i] = K(points[i], others[other]), for all of `points`' stride. */
void sx_kernel_column(const SxKernel *kernel, const SxPoints *points, const SxPoints *others,
                      gsize other, double *out);

/* out[i] += Σ_j weights[j] · K(points[i], centres[j]), for i below `points`' count. */
void sx_kernel_accumulate(const SxKernel *kernel, const SxPoints *points, const SxPoints *centres,
                          const double *weights, double *out);
