#include "engine/kernels/column_cache.h"

/* For each unit of a kernel value's cost. Cheap values are computed again about as quickly as they
 * come from main memory, and a large block takes milliseconds to give back. */
#define BYTES_WORTH_KEEPING 25e6

struct SxColumnCache {
  const SxGram *gram;
  SxPool *pool;
  gsize granted;
  gsize n_slots, next_slot, last_used;
  guint32 *slot_of, *column_in; /* counted from 1, with 0 for none */
  double *values;
};

SxColumnCache *sx_column_cache_new(const SxGram *gram, gsize n_wanted, SxPool *pool) {
  gsize count = gram->points->count, column_size = gram->points->stride * sizeof(double);
  SxColumnCache *cache = g_new(SxColumnCache, 1);
  *cache = (SxColumnCache){gram, pool};
  gsize most =
      (gsize)(BYTES_WORTH_KEEPING * sx_kernel_cost(&gram->kernel, gram->points->dimensions));
  cache->granted = sx_pool_reserve_cache(pool, MIN(MIN(count, n_wanted) * column_size, most));
  cache->n_slots = MAX(2, cache->granted / column_size);
  cache->last_used = cache->n_slots;
  cache->slot_of = g_new0(guint32, count + cache->n_slots);
  cache->column_in = cache->slot_of + count;
  cache->values = g_aligned_alloc(cache->n_slots, column_size, 64);
  return cache;
}

void sx_column_cache_free(SxColumnCache *cache) {
  sx_pool_release_cache(cache->pool, cache->granted);
  g_aligned_free(cache->values);
  g_free(cache->slot_of);
  g_free(cache);
}

/* Slots are reused in turn. */
static gsize claim_slot(SxColumnCache *cache, gsize column) {
  gsize slot;
  do {
    slot = cache->next_slot;
    cache->next_slot = slot + 1 < cache->n_slots ? slot + 1 : 0;
  } while (slot == cache->last_used);
  if (cache->column_in[slot])
    cache->slot_of[cache->column_in[slot] - 1] = 0;
  cache->column_in[slot] = column + 1;
  cache->slot_of[column] = slot + 1;
  return slot;
}

const double *sx_column_cache_get(SxColumnCache *cache, gsize column) {
  gboolean is_known = cache->slot_of[column] != 0;
  cache->last_used = is_known ? cache->slot_of[column] - 1 : claim_slot(cache, column);
  double *values = cache->values + cache->last_used * cache->gram->points->stride;
  if (!is_known)
    sx_gram_column(cache->gram, column, values);
  return values;
}
