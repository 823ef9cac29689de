/* A vector of doubles as wide as the instruction set being compiled for: for *_loops.c alone. */
#pragma once

#include <glib.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

#if SX_LANES == 8
#define SX_INTRINSIC(name) _mm512_##name##_pd
#elif SX_LANES == 4
#define SX_INTRINSIC(name) _mm256_##name##_pd
#elif defined(__x86_64__)
#define SX_INTRINSIC(name) _mm_##name##_pd
#endif

/* Names this variant of a table. */
#define SX_LOOPS(name) G_PASTE(name##_, SX_VARIANT)

/* For a function whose constant arguments shape its loops. */
#define SX_SPECIALISED static inline __attribute__((always_inline))

/* A short loop over vectors that should stay in registers. */
#define SX_UNROLLED_FOR(index, count)                                                              \
  _Pragma("GCC unroll 16") for (gsize index = 0; (index) < (count); (index)++)

typedef double SxLanes __attribute__((vector_size(SX_LANES * sizeof(double))));
typedef gint64 SxMask __attribute__((vector_size(SX_LANES * sizeof(double))));
typedef guint64 SxBits __attribute__((vector_size(SX_LANES * sizeof(double))));
typedef double SxUnalignedLanes __attribute__((vector_size(sizeof(SxLanes)), aligned(8)));

static inline SxLanes sx_load(const double *values) {
  return *(const SxUnalignedLanes *)values;
}

static inline void sx_store(double *values, SxLanes lanes) {
  *(SxUnalignedLanes *)values = lanes;
}

static inline SxLanes sx_splat(double value) {
  return value - (SxLanes){0};
}

/* Zero where the mask is clear. */
static inline SxLanes sx_keep(SxMask mask, SxLanes lanes) {
  return (SxLanes)(mask & (SxMask)lanes);
}

static inline SxLanes sx_select(SxMask mask, SxLanes set, SxLanes clear) {
#if SX_LANES == 4
  return _mm256_blendv_pd(clear, set, (SxLanes)mask);
#else
  return (SxLanes)((mask & (SxMask)set) | (~mask & (SxMask)clear));
#endif
}

static inline SxLanes sx_max(SxLanes one, SxLanes other) {
#ifdef SX_INTRINSIC
  return SX_INTRINSIC(max)(one, other);
#else
  return sx_select(one > other, one, other);
#endif
}

static inline SxLanes sx_min(SxLanes one, SxLanes other) {
#ifdef SX_INTRINSIC
  return SX_INTRINSIC(min)(one, other);
#else
  return sx_select(one < other, one, other);
#endif
}

static inline SxLanes sx_abs(SxLanes lanes) {
  return (SxLanes)((SxMask)lanes & G_MAXINT64);
}

/* A bit for each lane that is set, the first lane lowest. */
static inline guint sx_mask_bits(SxMask mask) {
#if SX_LANES == 8
  return _mm512_movepi64_mask((__m512i)mask);
#elif defined(SX_INTRINSIC)
  return SX_INTRINSIC(movemask)((SxLanes)mask);
#else
  return (mask[0] & 1) | (mask[1] & 2);
#endif
}

/* Each lane changes places with the one `distance` away, a constant power of two. */
#if SX_LANES == 8
#define SX_PARTNERS(d) 0 ^ (d), 1 ^ (d), 2 ^ (d), 3 ^ (d), 4 ^ (d), 5 ^ (d), 6 ^ (d), 7 ^ (d)
#elif SX_LANES == 4
#define SX_PARTNERS(d) 0 ^ (d), 1 ^ (d), 2 ^ (d), 3 ^ (d)
#else
#define SX_PARTNERS(d) 0 ^ (d), 1 ^ (d)
#endif
#define sx_swap(lanes, distance)                                                                   \
  __builtin_shufflevector(lanes, lanes, SX_PARTNERS((distance) % SX_LANES))

/* 0, 1, 2… */
static inline SxLanes sx_lane_numbers(void) {
  return (SxLanes){SX_PARTNERS(0)};
}

static inline double sx_lanes_sum(SxLanes lanes) {
  if (SX_LANES > 4)
    lanes += sx_swap(lanes, 4);
  if (SX_LANES > 2)
    lanes += sx_swap(lanes, 2);
  return lanes[0] + lanes[1];
}

static inline double sx_lanes_max(SxLanes lanes) {
  if (SX_LANES > 4)
    lanes = sx_max(lanes, sx_swap(lanes, 4));
  if (SX_LANES > 2)
    lanes = sx_max(lanes, sx_swap(lanes, 2));
  return sx_max(lanes, sx_swap(lanes, 1))[0];
}
