#include "engine/model/expansion.h"

#include "engine/base/shared.h"

extern const SxKernelType sx_linear_kernel;

static void score(const SxPredictor *predictor, const SxPoints *points, double *scores) {
  const SxExpansion *self = (const SxExpansion *)predictor;
  for (gsize i = 0; i < points->count; i++)
    scores[i] = self->bias;
  sx_kernel_accumulate(&self->kernel, points, self->centres, self->weights, scores);
}

static const SxPredictorType expansion_type = {.id = "expansion", .score = score};

static void clear_expansion(gpointer block) {
  const SxExpansion *self = block;
  sx_shared_unref(self->centres);
  sx_shared_unref(self->weights);
}

const SxPredictor *sx_expansion_new(const SxKernel *kernel, const SxPoints *centres,
                                    const double *weights, double bias) {
  SxExpansion *self = sx_shared_new(sizeof *self, clear_expansion);
  *self = (SxExpansion){{&expansion_type, .n_classes = 2}, *kernel, centres, weights, bias};
  return &self->predictor;
}

const SxPredictor *sx_expansion_new_linear(const double *w, gsize dimensions, double bias) {
  SxPoints *centre = sx_points_new(1, dimensions);
  for (gsize feature = 0; feature < dimensions; feature++)
    *sx_points_feature(centre, feature) = w[feature];
  SxKernel kernel = {&sx_linear_kernel, .gamma = 1, .degree = 1};
  return sx_expansion_new(&kernel, centre, sx_shared_copy(&(double){1}, sizeof(double)), bias);
}

const SxExpansion *sx_expansion_of(const SxPredictor *predictor) {
  return predictor->type == &expansion_type ? (const SxExpansion *)predictor : NULL;
}

gboolean sx_expansion_get_normal(const SxExpansion *expansion, double *w) {
  if (!(expansion->kernel.type->capabilities & SX_KERNEL_IS_DOT))
    return FALSE;
  for (gsize feature = 0; feature < expansion->centres->dimensions; feature++) {
    const double *values = sx_points_feature(expansion->centres, feature);
    w[feature] = 0;
    for (gsize j = 0; j < expansion->centres->count; j++)
      w[feature] += expansion->weights[j] * values[j];
  }
  return TRUE;
}
