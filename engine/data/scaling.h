/* From the user's units to the learner's: seen = (value − offset) · factor, feature by feature.
 * Fitted on training rows only. Shared and immutable; NULL stands for no scaling. */
#pragma once

#include "engine/base/params.h"
#include "engine/data/dataset.h"
#include "engine/data/points.h"

/* In the order of sx_scale_param's choices. */
typedef enum {
  SX_SCALE_AUTO,
  SX_SCALE_NONE,
  SX_SCALE_STANDARD,
  SX_SCALE_MINMAX,
} SxScaleMethod;

typedef struct {
  SxScaleMethod method; /* standard or minmax */
  gsize n_features;
  double *offsets;
  double *factors; /* positive */
} SxScaling;

extern const SxParamSpec sx_scale_param;

/* The identity, for the caller to fill. */
SxScaling *sx_scaling_new(SxScaleMethod method, gsize n_features);

/* NULL where the method, or what `auto` decides, is to leave the data alone. */
const SxScaling *sx_scaling_fit(const SxDataset *data, SxScaleMethod method);

/* The given rows, or with NULL `rows` the first `count`, as the learner sees them. */
SxPoints *sx_scaling_apply(const SxScaling *scaling, const SxDataset *data, const guint32 *rows,
                           gsize count);

/* The sum of the features' variances over the training rows, after scaling. */
double sx_scaling_total_variance(const SxScaling *scaling, const SxDataset *data);

static inline double sx_scaling_offset(const SxScaling *scaling, gsize feature) {
  return scaling ? scaling->offsets[feature] : 0;
}

static inline double sx_scaling_factor(const SxScaling *scaling, gsize feature) {
  return scaling ? scaling->factors[feature] : 1;
}
