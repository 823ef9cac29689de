/* Hot loops are written once, in files named *_loops.c, and compiled for each instruction set.
 * Each such file exports one table of functions, and the table is chosen at run time. */
#pragma once

typedef enum {
  SX_VECTORS_PORTABLE,
  SX_VECTORS_AVX2,
  SX_VECTORS_AVX512,
} SxVectors;

/* The widest set that the processor has, unless SEPARATRIX_VECTORS names a narrower one. */
SxVectors sx_vectors(void);

/* "portable", "avx2" or "avx512". */
const char *sx_vectors_id(SxVectors vectors);

/* Declares the variants of a table, and name(), which returns the one in force. */
#ifdef __x86_64__
#define SX_DECLARE_LOOPS(Table, name)                                                              \
  extern const Table name##_portable, name##_avx2, name##_avx512;                                  \
  static inline const Table *name(void) {                                                          \
    static const Table *const tables[] = {&name##_portable, &name##_avx2, &name##_avx512};         \
    return tables[sx_vectors()];                                                                   \
  }
#else
#define SX_DECLARE_LOOPS(Table, name)                                                              \
  extern const Table name##_portable;                                                              \
  static inline const Table *name(void) {                                                          \
    return &name##_portable;                                                                       \
  }
#endif
