/* Reference-counted blocks: how immutable values cross threads and share their arrays.
 * A block is filled by its maker and never changed once a second reference exists.
 * GLib's own boxes would serve, but ThreadSanitizer cannot see their counts. */
#pragma once

#include <glib.h>

/* A zeroed block on a 64-byte boundary. `clear` may be NULL; it runs before the block is freed. */
gpointer sx_shared_new(gsize size, GDestroyNotify clear);
gpointer sx_shared_copy(gconstpointer bytes, gsize size);

/* Both accept NULL. */
gpointer sx_shared_ref(gconstpointer block);
void sx_shared_unref(gconstpointer block);

#define sx_shared_array(Type, count) ((Type *)sx_shared_new(sizeof(Type) * (gsize)(count), NULL))

/* Stores `owned` in `*slot` and releases what was there. */
#define sx_shared_take(slot, owned)                                                                \
  G_STMT_START {                                                                                   \
    gconstpointer sx_replaced = *(slot);                                                           \
    *(slot) = (owned);                                                                             \
    sx_shared_unref(sx_replaced);                                                                  \
  }                                                                                                \
  G_STMT_END
#define sx_shared_set(slot, block) sx_shared_take(slot, sx_shared_ref(block))

static inline void sx_shared_cleanup(gconstpointer slot) {
  sx_shared_unref(*(const gconstpointer *)slot);
}

/* Like g_autofree, for a reference. */
#define sx_autoshared __attribute__((cleanup(sx_shared_cleanup)))

const char *sx_shared_string(const char *string);

/* A shared, NULL-terminated copy of `count` strings. */
const char *const *sx_shared_strings(const char *const *strings, gsize count);
