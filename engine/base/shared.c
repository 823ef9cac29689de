#include "engine/base/shared.h"

#include <stdatomic.h>
#include <string.h>

#define ALIGNMENT ((gsize)64)
#define SMALL_BLOCK 960

typedef struct {
  gpointer allocation;
  GDestroyNotify clear;
  atomic_size_t references;
} Header;

static Header *header_of(gconstpointer block) {
  return (Header *)block - 1;
}

static gpointer place_block(char *allocation, GDestroyNotify clear) {
  char *block = allocation + sizeof(Header);
  block += -(guintptr)block % ALIGNMENT;
  *header_of(block) = (Header){.allocation = allocation, .clear = clear, .references = 1};
  return block;
}

gpointer sx_shared_new(gsize size, GDestroyNotify clear) {
  /* calloc() bypasses the thread's own cache of small blocks. */
  if (size < SMALL_BLOCK)
    return memset(place_block(g_malloc(sizeof(Header) + ALIGNMENT + size), clear), 0, size);
  return place_block(g_malloc0(sizeof(Header) + ALIGNMENT + size), clear);
}

gpointer sx_shared_copy(gconstpointer bytes, gsize size) {
  gpointer block = place_block(g_malloc(sizeof(Header) + ALIGNMENT + size), NULL);
  return size > 0 ? memcpy(block, bytes, size) : block;
}

gpointer sx_shared_ref(gconstpointer block) {
  if (block)
    atomic_fetch_add_explicit(&header_of(block)->references, 1, memory_order_relaxed);
  return (gpointer)block;
}

void sx_shared_unref(gconstpointer block) {
  if (!block)
    return;
  Header *header = header_of(block);
  if (atomic_fetch_sub_explicit(&header->references, 1, memory_order_acq_rel) > 1)
    return;
  if (header->clear)
    header->clear((gpointer)block);
  g_free(header->allocation);
}

const char *sx_shared_string(const char *string) {
  return sx_shared_copy(string, strlen(string) + 1);
}

static void clear_strings(gpointer block) {
  for (char **string = block; *string; string++)
    g_free(*string);
}

const char *const *sx_shared_strings(const char *const *strings, gsize count) {
  char **copy = sx_shared_new((count + 1) * sizeof(char *), clear_strings);
  for (gsize i = 0; i < count; i++)
    copy[i] = g_strdup(strings[i]);
  return (const char *const *)copy;
}
