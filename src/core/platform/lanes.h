// Several numbers at once, with SSE2 where the compiler has it and plain C elsewhere. Both give the
// same bits.
#ifndef RICOCHET_LANES_H
#define RICOCHET_LANES_H

#include "compiler.h"

#if (defined(__SSE2__) && defined(__GNUC__)) || defined(_M_X64)
#include <emmintrin.h>

typedef __m128 Float4;

INLINE Float4 float4_all(float x) { return _mm_set1_ps(x); }
INLINE Float4 float4_load(const float *from) { return _mm_loadu_ps(from); }
INLINE void float4_store(float *to, Float4 a) { _mm_storeu_ps(to, a); }
INLINE Float4 float4_add(Float4 a, Float4 b) { return _mm_add_ps(a, b); }
INLINE Float4 float4_sub(Float4 a, Float4 b) { return _mm_sub_ps(a, b); }
INLINE Float4 float4_mul(Float4 a, Float4 b) { return _mm_mul_ps(a, b); }
INLINE Float4 float4_min(Float4 a, Float4 b) { return _mm_min_ps(a, b); }
INLINE Float4 float4_max(Float4 a, Float4 b) { return _mm_max_ps(a, b); }
INLINE Float4 float4_sqrt(Float4 a) { return _mm_sqrt_ps(a); }

INLINE float float_root(float x) { return _mm_cvtss_f32(_mm_sqrt_ss(_mm_set1_ps(x))); }

// A bit for each lane in which a <= b.
INLINE uint32_t float4_at_most(Float4 a, Float4 b) {
  return (uint32_t)_mm_movemask_ps(_mm_cmple_ps(a, b));
}

// A bit for each of eight numbers that is at most the limit.
INLINE uint64_t eight_at_most(const double *numbers, double limit) {
  __m128d limits = _mm_set1_pd(limit);
  __m128i pairs[4];
  UNROLLED for (size_t i = 0; i < 4; i++) pairs[i] =
      _mm_castpd_si128(_mm_cmple_pd(_mm_loadu_pd(numbers + 2 * i), limits));
  __m128i words =
      _mm_packs_epi32(_mm_packs_epi32(pairs[0], pairs[1]), _mm_packs_epi32(pairs[2], pairs[3]));
  return (uint64_t)_mm_movemask_epi8(_mm_packs_epi16(words, _mm_setzero_si128()));
}

typedef __m128d Double2;

INLINE Double2 double2_of(double a, double b) { return _mm_set_pd(b, a); }
INLINE Double2 double2_add(Double2 a, Double2 b) { return _mm_add_pd(a, b); }
INLINE Double2 double2_sub(Double2 a, Double2 b) { return _mm_sub_pd(a, b); }
INLINE Double2 double2_mul(Double2 a, Double2 b) { return _mm_mul_pd(a, b); }
INLINE Double2 double2_div(Double2 a, Double2 b) { return _mm_div_pd(a, b); }
INLINE Double2 double2_min(Double2 a, Double2 b) { return _mm_min_pd(a, b); }
INLINE Double2 double2_max(Double2 a, Double2 b) { return _mm_max_pd(a, b); }
INLINE Double2 double2_abs(Double2 a) { return _mm_andnot_pd(_mm_set1_pd(-0.0), a); }
INLINE bool double2_any_above(Double2 a, Double2 b) { return _mm_movemask_pd(_mm_cmpgt_pd(a, b)); }
INLINE double double2_lane(Double2 a, int i) {
  return _mm_cvtsd_f64(i ? _mm_unpackhi_pd(a, a) : a);
}

// The whole parts of two numbers from 0 to 2^31, in the low and the high half.
INLINE uint64_t double2_whole_parts(Double2 a) {
  uint64_t both;
  _mm_storel_epi64((__m128i *)&both, _mm_cvttpd_epi32(a));
  return both;
}

// Each lane of `a` if it is above that of `b`, or else 0.
INLINE Double2 double2_zero_unless_above(Double2 a, Double2 b) {
  return _mm_and_pd(a, _mm_cmpgt_pd(a, b));
}
#else
typedef struct {
  float lane[4];
} Float4;

typedef struct {
  double lane[2];
} Double2;

#define LANE_FUNCTION(Type, Number, name, formula)                                                 \
  INLINE Type name(Type as, Type bs) {                                                             \
    for (size_t i = 0; i < COUNT_OF(as.lane); i++) {                                               \
      Number a = as.lane[i], b = bs.lane[i];                                                       \
      as.lane[i] = (formula);                                                                      \
    }                                                                                              \
    return as;                                                                                     \
  }

#define LANE_FUNCTIONS(Type, Number, prefix)                                                       \
  LANE_FUNCTION(Type, Number, prefix##_add, a + b)                                                 \
  LANE_FUNCTION(Type, Number, prefix##_sub, a - b)                                                 \
  LANE_FUNCTION(Type, Number, prefix##_mul, (a) * (b))                                             \
  LANE_FUNCTION(Type, Number, prefix##_min, a < b ? a : b)                                         \
  LANE_FUNCTION(Type, Number, prefix##_max, a > b ? a : b)

LANE_FUNCTIONS(Float4, float, float4)
LANE_FUNCTIONS(Double2, double, double2)
LANE_FUNCTION(Double2, double, double2_div, a / b)
LANE_FUNCTION(Double2, double, double2_zero_unless_above, a > b ? a : 0)

INLINE Double2 double2_of(double a, double b) { return (Double2){{a, b}}; }
INLINE Double2 double2_abs(Double2 a) { return double2_of(fabs(a.lane[0]), fabs(a.lane[1])); }
INLINE bool double2_any_above(Double2 a, Double2 b) {
  return a.lane[0] > b.lane[0] || a.lane[1] > b.lane[1];
}
INLINE double double2_lane(Double2 a, int i) { return a.lane[i]; }
INLINE uint64_t double2_whole_parts(Double2 a) {
  return (uint64_t)a.lane[0] | (uint64_t)a.lane[1] << 32;
}

INLINE Float4 float4_all(float x) { return (Float4){{x, x, x, x}}; }
INLINE Float4 float4_load(const float *f) { return (Float4){{f[0], f[1], f[2], f[3]}}; }
INLINE void float4_store(float *to, Float4 a) { memcpy(to, a.lane, sizeof a); }

INLINE float float_root(float x) { return sqrtf(x); }

INLINE Float4 float4_sqrt(Float4 a) {
  for (int i = 0; i < 4; i++) a.lane[i] = sqrtf(a.lane[i]);
  return a;
}

INLINE uint32_t float4_at_most(Float4 a, Float4 b) {
  uint32_t bits = 0;
  for (int i = 0; i < 4; i++) bits |= (uint32_t)(a.lane[i] <= b.lane[i]) << i;
  return bits;
}

INLINE uint64_t eight_at_most(const double *numbers, double limit) {
  uint64_t bits = 0;
  for (int i = 0; i < 8; i++) bits |= (uint64_t)(numbers[i] <= limit) << i;
  return bits;
}

#endif

INLINE Double2 double2_all(double x) { return double2_of(x, x); }
INLINE Double2 double2_add_scaled(Double2 a, Double2 b, double n) {
  return double2_add(a, double2_mul(b, double2_all(n)));
}
INLINE double double2_dot(Double2 a, Double2 b) {
  a = double2_mul(a, b);
  return double2_lane(a, 0) + double2_lane(a, 1);
}
INLINE double double2_square(Double2 a) { return double2_dot(a, a); }
INLINE double double2_least(Double2 a) {
  return double2_lane(double2_min(a, double2_all(double2_lane(a, 1))), 0);
}

// The whole parts, held from 0 to `last`. NaN gives 0.
INLINE uint64_t double2_indices(Double2 a, Double2 last) {
  return double2_whole_parts(double2_min(double2_max(a, double2_all(0)), last));
}

// Compilers make a branch of the plain conditional.
INLINE double zero_unless_above(double x, double limit) {
  return double2_lane(double2_zero_unless_above(double2_all(x), double2_all(limit)), 0);
}

// The room that a list of places needs beyond what is asked for.
enum { LIST_SLACK = 64 + 2 };

// Two at a time, since which bits are set is unpredictable and there are seldom more.
INLINE uint32_t list_bits(uint64_t bits, uint32_t first, uint32_t *places, uint32_t count) {
  do {
    UNROLLED for (int i = 0; i < 2; i++, bits &= bits - 1) {
      places[count] = first + lowest_bit(bits | UINT64_C(1) << 63);
      count += bits != 0;
    }
  } while (bits);
  return count;
}

// These list the places from `*first` to `end` whose numbers are at most a limit. They stop once
// they have `enough`, and move `*first` on. They read up to the next multiple of eight.
#define LIST_AT_MOST(name, Number, test_eight)                                                     \
  INLINE uint32_t name(const Number *numbers, uint32_t *first, uint32_t end, Number limit,         \
                       uint32_t *places, uint32_t enough) {                                        \
    uint32_t count = 0, at = *first;                                                               \
    for (; count < enough && at + 64 <= end; at += 64) {                                           \
      uint64_t bits = 0;                                                                           \
      UNROLLED for (uint32_t i = 0; i < 64; i += 8) bits |= test_eight(numbers + at + i, limit)    \
                                                            << i;                                  \
      count = list_bits(bits, at, places, count);                                                  \
    }                                                                                              \
    if (count < enough && at < end) {                                                              \
      uint64_t bits = 0;                                                                           \
      for (uint32_t i = 0; at + i < end; i += 8) bits |= test_eight(numbers + at + i, limit) << i; \
      count = list_bits(bits & UINT64_MAX >> (64 - (end - at)), at, places, count);                \
      at = end;                                                                                    \
    }                                                                                              \
    *first = at;                                                                                   \
    return count;                                                                                  \
  }

INLINE uint64_t eight_floats_at_most(const float *numbers, float limit) {
  Float4 limits = float4_all(limit);
  return float4_at_most(float4_load(numbers), limits) |
         float4_at_most(float4_load(numbers + 4), limits) << 4;
}

LIST_AT_MOST(list_at_most, double, eight_at_most)
LIST_AT_MOST(list_floats_at_most, float, eight_floats_at_most)

#endif
