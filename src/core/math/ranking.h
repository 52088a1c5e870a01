// Sorting and priority queues, in the caller's memory: qsort may call malloc.
#ifndef RICOCHET_RANKING_H
#define RICOCHET_RANKING_H

#include "../platform/compiler.h"

// Ranked by key, and then by item.
typedef struct {
  double key;
  uint64_t item;
} Ranked;

INLINE bool ranks_before(Ranked a, Ranked b) {
  return (a.key < b.key) | ((a.key == b.key) & (a.item < b.item));
}

// A heap keeps its first entry at index 0. `count` is its size before the call.
INTERNAL void heap_push(Ranked *heap, uint32_t count, Ranked entry);
INTERNAL void heap_pop(Ranked *heap, uint32_t count);

INTERNAL void rank_all(Ranked *entries, uint32_t count);

#endif
