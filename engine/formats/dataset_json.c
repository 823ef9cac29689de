#include "engine/formats/dataset_json.h"

#include "engine/base/shared.h"

SxArrayStore sx_array_store_for_saving(json_t *list) {
  return (SxArrayStore){list, g_hash_table_new(NULL, NULL)};
}

SxArrayStore sx_array_store_for_loading(json_t *list) {
  return (SxArrayStore){list,
                        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)sx_shared_unref)};
}

void sx_array_store_clear(SxArrayStore *store) {
  g_hash_table_unref(store->blocks);
}

static json_int_t put_array(SxArrayStore *store, gconstpointer block, gsize size) {
  if (!g_hash_table_contains(store->blocks, block)) {
    g_hash_table_insert(store->blocks, (gpointer)block,
                        GSIZE_TO_POINTER(json_array_size(store->list)));
    json_array_append_new(store->list, sx_json_from_bytes(block, size));
  }
  return (json_int_t)GPOINTER_TO_SIZE(g_hash_table_lookup(store->blocks, block));
}

json_t *sx_json_from_dataset(const SxDataset *data, SxArrayStore *store) {
  /* One after another, since C leaves the order of arguments open and the bytes must not vary. */
  json_int_t values =
      put_array(store, data->values, data->n_rows * data->n_features * sizeof(double));
  json_int_t labels = put_array(store, data->labels, data->n_rows);
  json_int_t is_test = put_array(store, data->is_test, data->n_rows);
  json_int_t ids = put_array(store, data->ids, data->n_rows * sizeof(guint32));
  return json_pack("{sI so so sI sI sI sI}", "rows", (json_int_t)data->n_rows, "features",
                   sx_json_from_strings(data->feature_names), "classes",
                   sx_json_from_strings(data->class_names), "values", values, "labels", labels,
                   "test", is_test, "ids", ids);
}

static gconstpointer get_array(SxArrayStore *store, const json_t *object, const char *key,
                               gsize size, GError **fault) {
  gsize index = sx_json_get_count(object, key, 0, G_MAXINT, fault);
  const json_t *text = json_array_get(store->list, index);
  gpointer block = g_hash_table_lookup(store->blocks, text);
  /* Base64 of one length decodes into a block of one size, whoever asked first. */
  if (!block || json_string_length(text) != (size + 2) / 3 * 4) {
    block = sx_json_decode(text, size, key, fault);
    g_hash_table_insert(store->blocks, (gpointer)text, block);
  }
  return sx_shared_ref(block);
}

static void check_contents(const SxDataset *data, GError **fault) {
  for (const char *const *name = data->class_names; *name; name++)
    sx_json_require(!g_strv_contains(name + 1, *name), "classes", fault);
  sx_json_require(
      sx_reals_are_within(data->values, data->n_rows * data->n_features, SX_MAX_MAGNITUDE),
      "values", fault);
  for (gsize row = 0; row < data->n_rows; row++) {
    sx_json_require(data->labels[row] < data->n_classes, "labels", fault);
    sx_json_require(data->is_test[row] <= 1, "test", fault);
    /* The upper half is left for points yet to be added. */
    sx_json_require(data->ids[row] > (row > 0 ? data->ids[row - 1] : 0) &&
                        data->ids[row] <= G_MAXINT32,
                    "ids", fault);
  }
}

const SxDataset *sx_json_to_dataset(const json_t *object, SxArrayStore *store, GError **fault) {
  gsize n_rows = sx_json_get_count(object, "rows", 0, SX_MAX_ROWS, fault), n_classes = 0;
  SxDataset parts = {.n_rows = n_rows};
  parts.feature_names =
      sx_json_get_strings(object, "features", SX_MAX_FEATURES, &parts.n_features, fault);
  parts.class_names = sx_json_get_strings(object, "classes", SX_MAX_CLASSES, &n_classes, fault);
  parts.n_classes = n_classes;
  parts.values =
      get_array(store, object, "values", n_rows * parts.n_features * sizeof(double), fault);
  parts.labels = get_array(store, object, "labels", n_rows, fault);
  parts.is_test = get_array(store, object, "test", n_rows, fault);
  parts.ids = get_array(store, object, "ids", n_rows * sizeof(guint32), fault);
  sx_autoshared const SxDataset *data = sx_dataset_new(&parts);
  if (!*fault)
    check_contents(data, fault);
  return *fault ? NULL : g_steal_pointer(&data);
}
