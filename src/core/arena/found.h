// A target that a search has found, and the order that such finds go in.
#ifndef RICOCHET_FOUND_H
#define RICOCHET_FOUND_H

#include "../platform/compiler.h"

#include <stdlib.h>

typedef struct {
  double when; // a time, or a share of the way
  int64_t target;
} Found;

INLINE bool found_before(Found a, Found b) {
  return a.when < b.when || (a.when == b.when && a.target < b.target);
}

static inline int compare_found(const void *left, const void *right) {
  const Found *a = left, *b = right;
  return found_before(*b, *a) - found_before(*a, *b);
}

INLINE void sort_found(Found *found, uint32_t count) {
  if (count > 1) qsort(found, count, sizeof *found, compare_found);
}

#endif
