// Eight floats or four doubles at once, for the few loops that gain by AVX2. GCC and Clang use
// whatever vector instructions a function may. Every way gives the same bits.
#ifndef RICOCHET_WIDE_LANES_H
#define RICOCHET_WIDE_LANES_H

#include "compiler.h"

#ifdef __GNUC__
// These are macros, because GCC takes a wide vector apart when it crosses even an inlined call.
typedef float Float8 __attribute__((vector_size(32), aligned(4), may_alias));
typedef double Double4 __attribute__((vector_size(32), aligned(8), may_alias));
typedef float HalfFloat8 __attribute__((vector_size(16), aligned(4), may_alias));

typedef int32_t Bits8 __attribute__((vector_size(32), aligned(4), may_alias));
typedef int64_t Bits4 __attribute__((vector_size(32), aligned(8), may_alias));

#define float8_all(x) ((float)(x) - (Float8){0})
#define float8_load(from) (*(const Float8 *)(from))
// The products of four floats, and then four of 0.
#define float8_of_products(a, b) float8_widen(*(const HalfFloat8 *)(a) * *(const HalfFloat8 *)(b))
#define float8_widen(half) ((Float8){(half)[0], (half)[1], (half)[2], (half)[3]})
#define float8_store(to, a) (*(Float8 *)(to) = (a))
#define float8_add(a, b) ((a) + (b))
#define float8_sub(a, b) ((a) - (b))
#define float8_mul(a, b) ((a) * (b))
#define float8_div(a, b) ((a) / (b))
#define float8_lane(a, i) ((a)[i])

#define double4_all(x) ((double)(x) - (Double4){0})
#define double4_add(a, b) ((a) + (b))
#define double4_mul(a, b) ((a) * (b))
#define double4_load(from) (*(const Double4 *)(from))
// Reads a fourth double too, which may hold anything, and makes it 0.
#define double4_load_three(from) ((Double4)(*(const Bits4 *)(from) & (Bits4){-1, -1, -1, 0}))
#define double4_store_floats(to, a) (*(HalfFloat8 *)(to) = __builtin_convertvector(a, HalfFloat8))
#else
typedef struct {
  float lane[8];
} Float8;
typedef struct {
  double lane[4];
} Double4;

#define WIDE_OPERATOR(Type, name, operation)                                                       \
  INLINE Type name(Type a, Type b) {                                                               \
    for (size_t i = 0; i < COUNT_OF(a.lane); i++) a.lane[i] = a.lane[i] operation b.lane[i];       \
    return a;                                                                                      \
  }

WIDE_OPERATOR(Float8, float8_add, +)
WIDE_OPERATOR(Float8, float8_sub, -)
WIDE_OPERATOR(Float8, float8_mul, *)
WIDE_OPERATOR(Float8, float8_div, /)
WIDE_OPERATOR(Double4, double4_add, +)
WIDE_OPERATOR(Double4, double4_mul, *)

#define float8_lane(a, i) ((a).lane[i])

INLINE Float8 float8_all(float x) { return (Float8){{x, x, x, x, x, x, x, x}}; }
INLINE Double4 double4_all(double x) { return (Double4){{x, x, x, x}}; }

INLINE Float8 float8_load(const float *from) {
  Float8 a;
  memcpy(&a, from, sizeof a);
  return a;
}

INLINE Float8 float8_of_products(const float *a, const float *b) {
  return (Float8){{a[0] * b[0], a[1] * b[1], a[2] * b[2], a[3] * b[3], 0, 0, 0, 0}};
}
INLINE void float8_store(void *to, Float8 a) { memcpy(to, &a, sizeof a); }

INLINE Double4 double4_load(const void *from) {
  Double4 a;
  memcpy(&a, from, sizeof a);
  return a;
}

INLINE Double4 double4_load_three(const void *from) {
  Double4 a = double4_load(from);
  a.lane[3] = 0;
  return a;
}

INLINE void double4_store_floats(void *to, Double4 a) {
  float floats[] = {(float)a.lane[0], (float)a.lane[1], (float)a.lane[2], (float)a.lane[3]};
  memcpy(to, floats, sizeof floats);
}
#endif

// A bit for each lane in which any of them is negative.
INLINE uint32_t float8_any_negative(const Float8 *all, int count) {
#if defined(__GNUC__) && defined(__SSE2__)
  Bits8 signs = (Bits8)all[0];
  UNROLLED for (int i = 1; i < count; i++) signs |= (Bits8)all[i];
  Float8 any = (Float8)signs;
  HalfFloat8 low = {any[0], any[1], any[2], any[3]}, high = {any[4], any[5], any[6], any[7]};
  return (uint32_t)(_mm_movemask_ps(low) | _mm_movemask_ps(high) << 4);
#else
  uint32_t bits = 0;
  for (int i = 0; i < 8 * count; i++)
    bits |= (uint32_t)(float8_lane(all[i / 8], i % 8) < 0) << i % 8;
  return bits;
#endif
}

// Defines a function that runs the inline function `name_in_lanes`, with AVX2 if the processor has
// it. MinGW is left out, because it misaligns the stack.
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#define WIDE_FUNCTION(name, parameters, arguments)                                                 \
  __attribute__((target("avx2"))) static void name##_with_avx2 parameters {                        \
    name##_in_lanes arguments;                                                                     \
  }                                                                                                \
  static NOINLINE void name##_without_avx2 parameters { name##_in_lanes arguments; }               \
  INLINE void name parameters {                                                                    \
    if (__builtin_cpu_supports("avx2"))                                                            \
      name##_with_avx2 arguments;                                                                  \
    else                                                                                           \
      name##_without_avx2 arguments;                                                               \
  }
#else
#define WIDE_FUNCTION(name, parameters, arguments)                                                 \
  INLINE void name parameters { name##_in_lanes arguments; }
#endif

#endif
