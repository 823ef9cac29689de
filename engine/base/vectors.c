#include "engine/base/vectors.h"

#include <glib.h>
#include <stdatomic.h>

const char *sx_vectors_id(SxVectors vectors) {
  static const char *const ids[] = {"portable", "avx2", "avx512"};
  return ids[vectors];
}

static SxVectors find_widest(void) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
    return SX_VECTORS_AVX512;
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    return SX_VECTORS_AVX2;
#endif
  return SX_VECTORS_PORTABLE;
}

static SxVectors choose(void) {
  SxVectors widest = find_widest();
  for (SxVectors vectors = SX_VECTORS_PORTABLE; vectors < widest; vectors++)
    if (g_strcmp0(g_getenv("SEPARATRIX_VECTORS"), sx_vectors_id(vectors)) == 0)
      return vectors;
  return widest;
}

SxVectors sx_vectors(void) {
  /* Threads that race here all store the same answer. */
  static atomic_int chosen = -1;
  if (chosen < 0)
    chosen = choose();
  return chosen;
}
