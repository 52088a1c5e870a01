// The events of the part of a step that is under way, in order of time.
#ifndef RICOCHET_QUEUE_H
#define RICOCHET_QUEUE_H

#include "../../math/ranking.h"
#include "../../platform/assertions.h"

// What was known when it was filled is a sorted list, and what has come up since is a heap behind
// it.
typedef struct {
  Ranked *entries, *spare; // each has the same room
  uint32_t taken, listed, heaped;
  bool is_complete; // or else it must be filled again
} Queue;

INLINE void queue_clear(Queue *queue) {
  queue->taken = queue->listed = queue->heaped = 0;
  queue->is_complete = true;
}

// Sorts the entries that have been listed.
INTERNAL void queue_sort(Queue *queue);

INLINE void queue_push(Queue *queue, uint32_t capacity, Ranked entry) {
  if (queue->heaped == capacity) queue->is_complete = false;
  if (queue->is_complete) heap_push(queue->spare, queue->heaped++, entry);
}

INLINE bool queue_is_empty(const Queue *queue) {
  return queue->taken == queue->listed && queue->heaped == 0;
}

INLINE bool queue_heap_is_first(const Queue *q) {
  return q->heaped > 0 &&
         (q->taken == q->listed || ranks_before(q->spare[0], q->entries[q->taken]));
}

INLINE Ranked queue_pop(Queue *queue, bool from_heap) {
  ASSERT(!queue_is_empty(queue));
  if (!from_heap) return queue->entries[queue->taken++];
  Ranked first = queue->spare[0];
  heap_pop(queue->spare, queue->heaped--);
  return first;
}

// Undoes the last pop, if nothing has been pushed since.
INLINE void queue_put_back(Queue *queue, Ranked entry, bool from_heap) {
  if (from_heap)
    heap_push(queue->spare, queue->heaped++, entry);
  else
    queue->taken--;
}

#endif
