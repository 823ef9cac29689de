/* The columns of a Gram matrix that were asked for most recently. */
#pragma once

#include "engine/kernels/gram.h"

typedef struct SxColumnCache SxColumnCache;

/* Holds `n_wanted` columns, as far as that pays and the pool's cache budget allows. `gram` must
 * outlive the cache. */
SxColumnCache *sx_column_cache_new(const SxGram *gram, gsize n_wanted, SxPool *pool);
void sx_column_cache_free(SxColumnCache *cache);

/* The column stays valid through the next call, and no longer. */
const double *sx_column_cache_get(SxColumnCache *cache, gsize column);
