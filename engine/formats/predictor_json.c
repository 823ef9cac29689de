#include "engine/formats/predictor_json.h"

#include "engine/base/shared.h"
#include "engine/data/dataset.h"
#include "engine/model/expansion.h"
#include "engine/multiclass/voting.h"

#include <string.h>

#define MAX_DEGREE 100

typedef struct {
  const char *id; /* the SxPredictorType's */
  json_t *(*save)(const SxPredictor *predictor);
  const SxPredictor *(*load)(const json_t *object, gsize dimensions, guint n_classes,
                             GError **fault);
} Codec;

static json_t *save_expansion(const SxPredictor *predictor) {
  const SxExpansion *self = sx_expansion_of(predictor);
  const SxPoints *centres = self->centres;
  gsize size = centres->count * sizeof(double);
  g_autoptr(GString) unpadded = g_string_sized_new(size * centres->dimensions);
  for (gsize feature = 0; feature < centres->dimensions; feature++)
    g_string_append_len(unpadded, (const char *)sx_points_feature(centres, feature), (gssize)size);
  return json_pack("{ss sf sf si sf sI so so}", "kernel", self->kernel.type->about.id, "gamma",
                   self->kernel.gamma, "coef0", self->kernel.coef0, "degree",
                   (int)self->kernel.degree, "bias", self->bias, "count",
                   (json_int_t)centres->count, "weights", sx_json_from_bytes(self->weights, size),
                   "centres", sx_json_from_bytes(unpadded->str, unpadded->len));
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
  sx_autoshared const double *values =
      sx_json_get_reals(object, "centres", count * dimensions, fault);
  if (*fault)
    return NULL;
  SxPoints *centres = sx_points_new(count, dimensions);
  for (gsize feature = 0; feature < dimensions; feature++)
    memcpy(sx_points_feature(centres, feature), values + feature * count, count * sizeof(double));
  double *padded = sx_shared_array(double, centres->stride);
  memcpy(padded, weights, count * sizeof(double));
  return sx_expansion_new(&kernel, centres, padded, bias);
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
