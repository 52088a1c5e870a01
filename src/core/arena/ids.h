// Finding an id in a list that is in order.
#ifndef RICOCHET_IDS_H
#define RICOCHET_IDS_H

#include "types.h"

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
    // A branch here would be mispredicted, so both of the next places are fetched instead.
    PREFETCH(&ids[low + half / 2]);
    PREFETCH(&ids[low + half + half / 2]);
    low += half & (0U - (ids[low + half - 1] < id));
    span -= half;
  }
  return low;
}

INLINE uint32_t index_of_id(const Id *ids, uint32_t count, Id id) {
  uint32_t index = first_id_from(ids, count, id);
  return index < count && ids[index] == id ? index : NONE;
}

#endif
