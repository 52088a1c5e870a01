#include "queue.h"

#include "../../math/scalar.h"

enum { BUCKETS = 256, FEW_ENTRIES = 24 };

INLINE uint32_t bucket_of(double key, double from, double scale) {
  return (uint32_t)clamp((key - from) * scale, 0, BUCKETS - 1);
}

// Deals the entries into buckets by key, which keeps the order of equal keys, and then sorts each.
// NOLINTNEXTLINE(misc-no-recursion)
static void sort_by_buckets(Ranked *entries, Ranked *spare, uint32_t count, int depth) {
  double from = INFINITY, until = -INFINITY;
  for (uint32_t i = 0; count > FEW_ENTRIES && i < count; i++) {
    from = lesser(from, entries[i].key);
    until = greater(until, entries[i].key);
  }
  uint32_t buckets = count < BUCKETS ? count : BUCKETS;
  double scale = (buckets - 1.0) / (until - from);
  if (!(scale > 0 && scale < INFINITY) || depth == 0) {
    rank_all(entries, count);
    return;
  }
  uint32_t ends[BUCKETS + 1];
  memset(ends, 0, (buckets + 1) * sizeof *ends);
  for (uint32_t i = 0; i < count; i++) ends[bucket_of(entries[i].key, from, scale) + 1]++;
  for (uint32_t i = 1; i < buckets; i++) ends[i] += ends[i - 1];
  for (uint32_t i = 0; i < count; i++)
    spare[ends[bucket_of(entries[i].key, from, scale)]++] = entries[i];
  memcpy(entries, spare, count * sizeof *entries);
  for (uint32_t i = 0, begin = 0; i < buckets; begin = ends[i++])
    if (ends[i] - begin > 1) sort_by_buckets(entries + begin, spare, ends[i] - begin, depth - 1);
}

void queue_sort(Queue *queue) { sort_by_buckets(queue->entries, queue->spare, queue->listed, 4); }
