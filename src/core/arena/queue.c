#include "queue.h"

uint32_t trip_store(Arena *arena, const Trip *trip) {
  uint32_t index = arena->free_trip;
  if (index == NONE)
    index = arena->used[TRIPS]++;
  else
    arena->free_trip = arena->trips[index].bullet;
  arena->trip_count++;
  arena->trips[index] = *trip;
  return arena->ledgers[trip->bullet].trip = index;
}

void trip_free(Arena *arena, uint32_t trip) {
  arena->trips[trip].bullet = arena->free_trip;
  arena->free_trip = trip;
  if (--arena->trip_count > 0) return;
  arena->free_trip = NONE;
  arena->used[TRIPS] = 0;
}

INLINE bool goes_before(const Ticket *a, const Ticket *b) {
  return (a->time < b->time) | ((a->time == b->time) & (a->bullet < b->bullet));
}

static void sift_up(Ticket *queue, uint32_t hole, Ticket ticket) {
  for (; hole > 0 && goes_before(&ticket, &queue[(hole - 1) / 2]); hole = (hole - 1) / 2)
    queue[hole] = queue[(hole - 1) / 2];
  queue[hole] = ticket;
}

void queue_push(Arena *arena, uint32_t trip) {
  Ticket ticket = {arena->trips[trip].time, arena->bullet_ids[arena->trips[trip].bullet], trip};
  sift_up(arena->queue, arena->queue_length++, ticket);
}

uint32_t queue_pop(Arena *arena) {
  Ticket *queue = arena->queue;
  uint32_t first = queue[0].trip, last = --arena->queue_length, hole = 0;
  for (uint32_t child; (child = 2 * hole + 1) < last; hole = child) {
    child += child + 1 < last && goes_before(&queue[child + 1], &queue[child]);
    queue[hole] = queue[child];
  }
  sift_up(queue, hole, queue[last]);
  return first;
}
