#include "engine/data/scaling.h"

#include "engine/base/shared.h"

#include <float.h>
#include <glib/gi18n-lib.h>
#include <math.h>

/* `auto` standardises when deviations differ by more than this. */
#define TOLERATED_RATIO 10

static const SxDescriptor automatic = {
    "auto", N_("Automatic"), N_("Standardise when the features’ spreads differ more than tenfold")};
static const SxDescriptor none = {"none", N_("None"), N_("Use the values as they are")};
static const SxDescriptor standard = {"standard", N_("Standardise"),
                                      N_("Mean 0 and deviation 1 for each feature")};
static const SxDescriptor minmax = {"minmax", N_("Min–max"), N_("Each feature from −1 to 1")};

const SxParamSpec sx_scale_param = {
    .id = "scale",
    .label = N_("Scaling"),
    .help = N_("How features are rescaled before learning"),
    .kind = SX_PARAM_CHOICE,
    .flags = SX_PARAM_ADVANCED,
    .choices = (const SxDescriptor *const[]){&automatic, &none, &standard, &minmax, NULL},
};

typedef struct {
  double mean, low, high;
  double deviation; /* zero for a constant feature */
} Spread;

static Spread measure(const SxDataset *data, gsize feature) {
  const double *values = sx_dataset_feature(data, feature);
  Spread spread = {.low = INFINITY, .high = -INFINITY};
  gsize count = 0;
  for (gsize row = 0; row < data->n_rows; row++) {
    if (data->is_test[row])
      continue;
    spread.mean += values[row];
    spread.low = MIN(spread.low, values[row]);
    spread.high = MAX(spread.high, values[row]);
    count++;
  }
  if (count == 0)
    return (Spread){0};
  spread.mean /= count;

  /* A range of a few last digits is rounding noise, which must not be magnified. */
  if (spread.high - spread.low <= 4 * DBL_EPSILON * fabs(spread.mean))
    return spread;
  double squares = 0;
  for (gsize row = 0; row < data->n_rows; row++)
    if (!data->is_test[row])
      squares += (values[row] - spread.mean) * (values[row] - spread.mean);
  spread.deviation = sqrt(squares / count);
  return spread;
}

static void clear_scaling(gpointer block) {
  g_free(((SxScaling *)block)->offsets);
  g_free(((SxScaling *)block)->factors);
}

SxScaling *sx_scaling_new(SxScaleMethod method, gsize n_features) {
  SxScaling *scaling = sx_shared_new(sizeof *scaling, clear_scaling);
  *scaling = (SxScaling){method, n_features, g_new0(double, n_features), g_new(double, n_features)};
  for (gsize feature = 0; feature < n_features; feature++)
    scaling->factors[feature] = 1;
  return scaling;
}

const SxScaling *sx_scaling_fit(const SxDataset *data, SxScaleMethod method) {
  if (method == SX_SCALE_NONE)
    return NULL;
  gboolean by_range = method == SX_SCALE_MINMAX;
  sx_autoshared SxScaling *scaling =
      sx_scaling_new(by_range ? SX_SCALE_MINMAX : SX_SCALE_STANDARD, data->n_features);
  double narrowest = INFINITY, widest = 0;
  for (gsize feature = 0; feature < data->n_features; feature++) {
    Spread spread = measure(data, feature);
    scaling->offsets[feature] = by_range ? (spread.low + spread.high) / 2 : spread.mean;
    if (spread.deviation == 0)
      continue;
    scaling->factors[feature] = by_range ? 2 / (spread.high - spread.low) : 1 / spread.deviation;
    narrowest = MIN(narrowest, spread.deviation);
    widest = MAX(widest, spread.deviation);
  }
  if (method == SX_SCALE_AUTO && widest <= TOLERATED_RATIO * narrowest)
    return NULL;
  return g_steal_pointer(&scaling);
}

SxPoints *sx_scaling_apply(const SxScaling *scaling, const SxDataset *data, const guint32 *rows,
                           gsize count) {
  SxPoints *points = sx_points_new(count, data->n_features);
  for (gsize feature = 0; feature < data->n_features; feature++) {
    const double *from = sx_dataset_feature(data, feature);
    double *to = sx_points_feature(points, feature);
    double offset = sx_scaling_offset(scaling, feature);
    double factor = sx_scaling_factor(scaling, feature);
    for (gsize i = 0; i < count; i++)
      to[i] = (from[rows ? rows[i] : i] - offset) * factor;
  }
  return points;
}

double sx_scaling_total_variance(const SxScaling *scaling, const SxDataset *data) {
  double total = 0;
  for (gsize feature = 0; feature < data->n_features; feature++) {
    double deviation = measure(data, feature).deviation * sx_scaling_factor(scaling, feature);
    total += deviation * deviation;
  }
  return total;
}
