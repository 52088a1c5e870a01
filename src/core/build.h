// Compiler settings. LuaRocks passes no flags of ours, so every file includes this one first.
#ifndef RICOCHET_BUILD_H
#define RICOCHET_BUILD_H

#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__ || defined(__ASSOCIATIVE_MATH__) ||             \
    defined(__RECIPROCAL_MATH__)
#error "ricochet needs exact IEEE arithmetic: build it without -ffast-math, -Ofast or their parts"
#endif

#if __FLT_EVAL_METHOD__ == 2
#error "ricochet needs 64-bit arithmetic, not the x87's: build it with -msse2 -mfpmath=sse"
#endif

// A fused multiply-add rounds once where other machines round twice. GCC's SLP vectorizer fuses
// even with contraction off. Skipping the PLT saves a jump on every call into Lua.
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("fp-contract=off", "no-tree-slp-vectorize", "no-plt")
#else
#pragma STDC FP_CONTRACT OFF
#endif

// Marks what one file offers the others. ricochet.c makes it `static`.
#ifndef INTERNAL
#define INTERNAL extern
#endif

#define INLINE static inline __attribute__((always_inline))
#define COLD __attribute__((cold, noinline))
#define UNROLLED _Pragma("GCC unroll 16")
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

// Windows is left out because MinGW misaligns 32-byte values on the stack.
#if defined(__x86_64__) && !defined(_WIN32)
#define HAS_AVX2_PATH 1
#define AVX2 __attribute__((target("avx2")))
#define HAS_AVX2() __builtin_cpu_supports("avx2")
#else
#define HAS_AVX2_PATH 0
#define AVX2
#define HAS_AVX2() false
#endif

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#endif
