// The trips of bullets that have stopped part-way through a step, and the order they go on in.
#ifndef RICOCHET_QUEUE_H
#define RICOCHET_QUEUE_H

#include "state.h"

// Needs room in TRIPS.
INTERNAL uint32_t trip_store(Arena *arena, const Trip *trip);
INTERNAL void trip_free(Arena *arena, uint32_t trip);

INTERNAL void queue_push(Arena *arena, uint32_t trip);

// The earliest trip, and of those the one of the bullet that was fired first.
INTERNAL uint32_t queue_pop(Arena *arena);

#endif
