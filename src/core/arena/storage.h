// An arena's memory and ids. The core never allocates: it says what it needs, and is handed blocks.
#ifndef RICOCHET_STORAGE_H
#define RICOCHET_STORAGE_H

#include "state.h"

INTERNAL void arena_init(Arena *arena);

// The bytes of the block that a store needs before the next call that adds to it, or 0.
INTERNAL size_t storage_shortfall(Arena *arena, Store store);

// The bytes of the block that a store needs to hold `count` items, or 0 if it can already.
INTERNAL size_t storage_bytes(const Arena *arena, Store store, uint32_t count);

// Moves the store into the block. False, with nothing done, if the store is no smaller.
INTERNAL bool storage_adopt(Arena *arena, Store store, void *block, size_t bytes);

INTERNAL uint32_t items_to_copy(const Arena *arena, Store store);

// Each store of `copy` must have room for the items to copy.
INTERNAL void arena_copy(Arena *copy, const Arena *original);

// Closes the gaps that the gone have left, if they are many. Indices change; ids and order do not.
INTERNAL void arena_tidy(Arena *arena);

// The index of the first id that is at least `id`, or `count`.
INLINE uint32_t first_id_from(const Id *ids, uint32_t count, Id id) {
  if (count == 0 || id <= ids[0]) return 0;
  if (id > ids[count - 1]) return count;
  // Ids rise by at least 1 a place, so where there are no gaps these bounds meet.
  Id from_first = id - ids[0], from_last = count - 1 - (ids[count - 1] - id);
  uint32_t low = from_last > 0 ? (uint32_t)from_last : 0;
  uint32_t span = (from_first < count ? (uint32_t)from_first + 1 : count) - low;
  while (span > 1) {
    uint32_t half = span / 2;
    low += ids[low + half - 1] < id ? half : 0;
    span -= half;
  }
  return low;
}

INLINE uint32_t index_of_id(const Id *ids, uint32_t count, Id id) {
  uint32_t index = first_id_from(ids, count, id);
  return index < count && ids[index] == id ? index : NONE;
}

// These give NONE for one that is gone.
INLINE uint32_t find_bullet(const Arena *arena, Id id) {
  uint32_t index = index_of_id(arena->bullet_ids, arena->used[BULLETS], id);
  return index == NONE || arena->legs[index].flags & GONE ? NONE : index;
}

INLINE uint32_t find_target(const Arena *arena, Id id) {
  uint32_t index = index_of_id(arena->target_ids, arena->used[TARGETS], id);
  return index == NONE || arena->targets[index].gone ? NONE : index;
}

#endif
