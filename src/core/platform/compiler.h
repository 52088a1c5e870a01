// Compiler settings, and every compiler extension with its plain C fallback. LuaRocks passes no
// flags of ours, so every file includes this one first. The code is both C99 and C++.
#ifndef RICOCHET_COMPILER_H
#define RICOCHET_COMPILER_H

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__ || defined(__ASSOCIATIVE_MATH__) ||             \
    defined(__RECIPROCAL_MATH__) || defined(_M_FP_FAST)
#error "ricochet needs exact IEEE arithmetic: build it without -ffast-math, -Ofast or /fp:fast"
#endif

#if __FLT_EVAL_METHOD__ == 2 || (defined(_M_IX86_FP) && _M_IX86_FP < 2)
#error "ricochet needs 64-bit arithmetic, not the x87's: use -msse2 -mfpmath=sse, or /arch:SSE2"
#endif

// A fused multiply-add rounds once where other machines round twice. GCC's SLP vectorizer fuses
// even with contraction off. Skipping the PLT saves a jump on every call into Lua.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("fp-contract=off", "no-tree-slp-vectorize", "no-plt")
#elif defined(_MSC_VER) && !defined(__clang__)
#pragma float_control(precise, on)
#pragma fp_contract(off)
#else
#pragma STDC FP_CONTRACT OFF
#endif

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Marks what one file offers the others. ricochet.c makes it `static`.
#ifndef INTERNAL
#define INTERNAL extern
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#ifdef __GNUC__
#define INLINE static inline __attribute__((always_inline))
#define NOINLINE __attribute__((noinline))
#define COLD __attribute__((cold, noinline))
#define NORETURN __attribute__((noreturn))
#define PURE __attribute__((pure))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define UNREACHABLE() __builtin_unreachable()
#define UNROLLED _Pragma("GCC unroll 32")
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define INLINE static inline
#define NOINLINE
#define COLD
#define NORETURN
#define PURE
#define LIKELY(condition) (condition)
#define UNLIKELY(condition) (condition)
#define UNREACHABLE() ((void)0)
#define UNROLLED
#define PREFETCH(address) ((void)0)
#endif

// Of an item that may lie outside its array, where C allows no pointer.
INLINE const void *address_beyond(const void *item, uintptr_t bytes) {
  return (const void *)((uintptr_t)item + bytes); // NOLINT(performance-no-int-to-ptr)
}
#define PREFETCH_BEYOND(item, count)                                                               \
  PREFETCH(address_beyond(item, (uintptr_t)(count) * sizeof *(item)))

// libm's square root may set errno, and the chance of that call empties every register.
#if defined(__GNUC__) && defined(__SSE2__)
#include <emmintrin.h>
INLINE double square_root(double x) { return _mm_sqrt_sd(_mm_set1_pd(x), _mm_set1_pd(x))[0]; }
#define sqrt(x) square_root(x)
#endif

// A weak function may be missing when the module is loaded. Its address is then null.
#if defined(__GNUC__) && defined(__ELF__)
#define HAS_WEAK_FUNCTIONS 1
// NOLINTNEXTLINE(bugprone-macro-parentheses): C++ would take them for a call
#define WEAK(function) extern __typeof__(function) function __attribute__((weak))
#else
#define HAS_WEAK_FUNCTIONS 0
#endif

// Of a number that is not 0.
INLINE uint32_t lowest_bit(uint64_t bits) {
#ifdef __GNUC__
  return (uint32_t)__builtin_ctzll(bits);
#else
  uint32_t place = 0;
  while (!(bits >> place & 1)) place++;
  return place;
#endif
}

#endif
