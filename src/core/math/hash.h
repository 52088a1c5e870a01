// A 64-bit hash of a sequence of words. It spots accidents, not attacks.
#ifndef RICOCHET_HASH_H
#define RICOCHET_HASH_H

#include "../platform/compiler.h"

#define HASH_SEED UINT64_C(0x7269636F63686574)

INLINE uint64_t hash_word(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
  return hash ^ hash >> 29;
}

INLINE uint64_t bits_of(double number) {
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

// Adding zero turns -0 into 0.
INLINE uint64_t hash_numbers(uint64_t hash, const double *numbers, size_t count) {
  for (size_t i = 0; i < count; i++) hash = hash_word(hash, bits_of(numbers[i] + 0));
  return hash;
}

#endif
