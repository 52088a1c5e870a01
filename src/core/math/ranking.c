#include "ranking.h"

void heap_push(Ranked *heap, uint32_t count, Ranked entry) {
  for (; count > 0 && ranks_before(entry, heap[(count - 1) / 2]); count = (count - 1) / 2)
    heap[count] = heap[(count - 1) / 2];
  heap[count] = entry;
}

// The hole sinks to the bottom first, since the last entry nearly always belongs there.
void heap_pop(Ranked *heap, uint32_t count) {
  uint32_t hole = 0, last = count - 1;
  for (uint32_t child; (child = 2 * hole + 1) < last; hole = child) {
    child += child + 1 < last && ranks_before(heap[child + 1], heap[child]);
    heap[hole] = heap[child];
  }
  heap_push(heap, hole, heap[last]);
}

// An insertion sort, which is quickest for lists that are short or nearly in order. False if it
// gives up.
static bool rank_if_easy(Ranked *entries, uint32_t count) {
  uint64_t moves_left = 8 * (uint64_t)count;
  for (uint32_t i = 1; i < count; i++) {
    Ranked entry = entries[i];
    uint32_t place = i;
    for (; place > 0 && ranks_before(entry, entries[place - 1]); place--)
      entries[place] = entries[place - 1];
    entries[place] = entry;
    if (i - place > moves_left) return false;
    moves_left -= i - place;
  }
  return true;
}

void rank_all(Ranked *entries, uint32_t count) {
  if (rank_if_easy(entries, count)) return;
  for (uint32_t i = 1; i < count; i++) heap_push(entries, i, entries[i]);
  for (uint32_t left = count; left > 1; left--) {
    Ranked first = entries[0];
    heap_pop(entries, left);
    entries[left - 1] = first;
  }
  for (uint32_t i = 0; i < count / 2; i++) {
    Ranked entry = entries[i];
    entries[i] = entries[count - 1 - i];
    entries[count - 1 - i] = entry;
  }
}
