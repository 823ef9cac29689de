/* A document's data sets. Each array stands once in the document's "arrays", however many data
 * sets share it, and is shared again on loading. */
#pragma once

#include "engine/data/dataset.h"
#include "engine/formats/json.h"

typedef struct {
  json_t *list;       /* borrowed */
  GHashTable *blocks; /* saving: from a block to its index; loading: the reverse */
} SxArrayStore;

SxArrayStore sx_array_store_for_saving(json_t *list);
SxArrayStore sx_array_store_for_loading(json_t *list);
void sx_array_store_clear(SxArrayStore *store);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SxArrayStore, sx_array_store_clear)

json_t *sx_json_from_dataset(const SxDataset *data, SxArrayStore *store);

/* NULL after a fault. */
const SxDataset *sx_json_to_dataset(const json_t *object, SxArrayStore *store, GError **fault);
