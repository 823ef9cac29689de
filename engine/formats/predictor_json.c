#include "engine/formats/predictor_json.h"

#include "engine/base/shared.h"
#include "engine/data/dataset.h"
#include "engine/model/expansion.h"
#include "engine/model/neighbours.h"
#include "engine/multiclass/voting.h"

#include <string.h>

#define MAX_DEGREE 100

typedef struct {
  const char *id; /* the SxPredictorType's */
  json_t *(*save)(const SxPredictor *predictor);
  const SxPredictor *(*load)(const json_t *object, gsize dimensions, guint n_classes,
                             GError **fault);
} Codec;

static json_t *save_points(const SxPoints *points) {
  gsize size = points->count * sizeof(double);
  g_autoptr(GString) unpadded = g_string_sized_new(size * points->dimensions);
  for (gsize feature = 0; feature < points->dimensions; feature++)
    g_string_append_len(unpadded, (const char *)sx_points_feature(points, feature), (gssize)size);
  return sx_json_from_bytes(unpadded->str, unpadded->len);
}

/* NULL after a fault, also an earlier one. */
static const SxPoints *load_points(const json_t *object, const char *key, gsize count,
                                   gsize dimensions, GError **fault) {
  sx_autoshared const double *values = sx_json_get_reals(object, key, count * dimensions, fault);
  if (*fault)
    return NULL;
  SxPoints *points = sx_points_new(count, dimensions);
  for (gsize feature = 0; feature < dimensions; feature++)
    memcpy(sx_points_feature(points, feature), values + feature * count, count * sizeof(double));
  return points;
}

static json_t *save_expansion(const SxPredictor *predictor) {
  const SxExpansion *self = sx_expansion_of(predictor);
  const SxPoints *centres = self->centres;
  gsize size = centres->count * sizeof(double);
  return json_pack("{ss sf sf si sf sI so so}", "kernel", self->kernel.type->about.id, "gamma",
                   self->kernel.gamma, "coef0", self->kernel.coef0, "degree",
                   (int)self->kernel.degree, "bias", self->bias, "count",
                   (json_int_t)centres->count, "weights", sx_json_from_bytes(self->weights, size),
                   "centres", save_points(centres));
}

static SxKernel load_kernel(const json_t *object, GError **fault) {
  double choice = 0;
  const char *id = sx_json_get_string(object, "kernel", fault);
  sx_json_require(sx_param_parse(&sx_kernel_param, id, &choice, NULL), "kernel", fault);
  SxKernel kernel = {(const SxKernelType *)sx_kernel_param.choices[(guint)choice]};
  kernel.gamma = sx_json_get_real(object, "gamma", 0, G_MAXDOUBLE, fault);
  kernel.coef0 = sx_json_get_real(object, "coef0", -G_MAXDOUBLE, G_MAXDOUBLE, fault);
  kernel.degree = sx_json_get_count(object, "degree", 0, MAX_DEGREE, fault);
  return kernel;
}

static const SxPredictor *load_expansion(const json_t *object, gsize dimensions, guint n_classes,
                                         GError **fault) {
  sx_json_require(n_classes == 2, "type", fault);
  SxKernel kernel = load_kernel(object, fault);
  double bias = sx_json_get_real(object, "bias", -G_MAXDOUBLE, G_MAXDOUBLE, fault);
  gsize count = sx_json_get_count(object, "count", 0, SX_MAX_ROWS, fault);
  sx_autoshared const double *weights = sx_json_get_reals(object, "weights", count, fault);
  const SxPoints *centres = load_points(object, "centres", count, dimensions, fault);
  if (!centres)
    return NULL;
  double *padded = sx_shared_array(double, centres->stride);
  memcpy(padded, weights, count * sizeof(double));
  return sx_expansion_new(&kernel, centres, padded, bias);
}

static json_t *save_neighbours(const SxPredictor *predictor) {
  const SxNeighbours *self = sx_neighbours_of(predictor);
  return json_pack("{si sI so so}", "k", (int)self->k, "count", (json_int_t)self->points->count,
                   "labels", sx_json_from_bytes(self->labels, self->points->count), "points",
                   save_points(self->points));
}

static const SxPredictor *load_neighbours(const json_t *object, gsize dimensions, guint n_classes,
                                          GError **fault) {
  guint k = sx_json_get_count(object, "k", 1, SX_MAX_NEIGHBOURS, fault);
  gsize count = sx_json_get_count(object, "count", 1, SX_MAX_ROWS, fault);
  sx_autoshared const guint8 *labels =
      sx_json_decode(json_object_get(object, "labels"), count, "labels", fault);
  for (gsize i = 0; labels && i < count; i++)
    sx_json_require(labels[i] < n_classes, "labels", fault);
  sx_autoshared const SxPoints *points = load_points(object, "points", count, dimensions, fault);
  return points ? sx_neighbours_new(points, labels, n_classes, k) : NULL;
}

static json_t *save_machines(const SxPredictor *predictor) {
  json_t *machines = json_array();
  for (guint i = 0; i < predictor->n_machines; i++)
    json_array_append_new(machines, sx_json_from_predictor(predictor->machines[i]));
  return json_pack("{so}", "machines", machines);
}

static const SxPredictor *load_voting(const json_t *object, gsize dimensions, guint n_classes,
                                      GError **fault) {
  sx_json_require(n_classes > 2, "type", fault);
  json_t *list = NULL;
  gsize count = sx_voting_count(n_classes);
  count = sx_json_get_list(object, "machines", count, count, &list, fault);
  g_autoptr(GPtrArray) machines = g_ptr_array_new_with_free_func((GDestroyNotify)sx_shared_unref);
  for (gsize i = 0; i < count; i++)
    g_ptr_array_add(machines,
                    (gpointer)sx_json_to_predictor(json_array_get(list, i), dimensions, 2, fault));
  return *fault ? NULL : sx_voting_new(n_classes, (const SxPredictor *const *)machines->pdata);
}

static const Codec codecs[] = {
    {"expansion", save_expansion, load_expansion},
    {"neighbours", save_neighbours, load_neighbours},
    {"ovo", save_machines, load_voting},
};

static const Codec *find_codec(const char *id) {
  for (gsize i = 0; i < G_N_ELEMENTS(codecs); i++)
    if (g_str_equal(codecs[i].id, id))
      return &codecs[i];
  return NULL;
}

json_t *sx_json_from_predictor(const SxPredictor *predictor) {
  const Codec *codec = find_codec(predictor->type->id);
  g_assert(codec != NULL);
  json_t *object = json_pack("{ss}", "type", codec->id);
  json_object_update_new(object, codec->save(predictor));
  return object;
}

const SxPredictor *sx_json_to_predictor(const json_t *object, gsize dimensions, guint n_classes,
                                        GError **fault) {
  const Codec *codec = find_codec(sx_json_get_string(object, "type", fault));
  sx_json_require(codec != NULL, "type", fault);
  return codec && !*fault ? codec->load(object, dimensions, n_classes, fault) : NULL;
}
