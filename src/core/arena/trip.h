// Flying one bullet through a step, from event to event.
#ifndef RICOCHET_TRIP_H
#define RICOCHET_TRIP_H

#include "sweep.h"

#define MAX_EVENTS_A_STEP 100000

// Flies each bullet from the start of the step to its end, or to its first event with a handler.
// The list is used up.
INTERNAL void trips_begin(Arena *arena, uint32_t *bullets, uint32_t count);

// Flies a waiting bullet on. If it is first in line at an event, that becomes the arena's.
INTERNAL void trip_resume(Arena *arena, uint32_t trip, bool first_in_line);

// Charges the trip's bullet for a hit that was not refused.
INTERNAL void trip_accept_hit(Arena *arena, Trip *trip);

#endif
