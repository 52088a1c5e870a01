#include "due.h"

static uint32_t list_due_singly(const double *due, uint32_t begin, uint32_t end, double time,
                                uint32_t *list) {
  uint32_t count = 0;
  for (uint32_t i = begin; i < end; i++) {
    list[count] = i;
    count += due[i] <= time;
  }
  return count;
}

#if HAS_AVX2_PATH
#include <immintrin.h>

AVX2 static uint32_t list_due_avx2(const double *due, uint32_t begin, uint32_t end, double time,
                                   uint32_t *list) {
  uint32_t count = 0;
  for (; end - begin >= 64; begin += 64) {
    uint64_t bits = 0;
#pragma GCC unroll 16
    for (uint32_t i = 0; i < 64; i += 4) {
      __m256d are_due =
          _mm256_cmp_pd(_mm256_loadu_pd(due + begin + i), _mm256_set1_pd(time), _CMP_LE_OQ);
      bits |= (uint64_t)_mm256_movemask_pd(are_due) << i;
    }
    for (; bits; bits &= bits - 1) list[count++] = begin + (uint32_t)__builtin_ctzll(bits);
  }
  return count + list_due_singly(due, begin, end, time, list + count);
}
#endif

uint32_t list_due(const double *due, uint32_t begin, uint32_t end, double time, uint32_t *list) {
#if HAS_AVX2_PATH
  if (__builtin_cpu_supports("avx2")) return list_due_avx2(due, begin, end, time, list);
#endif
  return list_due_singly(due, begin, end, time, list);
}
