// Finding, in order, the targets that a bullet hits along one leg within one step.
#ifndef RICOCHET_SWEEP_H
#define RICOCHET_SWEEP_H

#include "state.h"

// Moves the trip on to the first hit after its last, up to the end of the leg or the step. Hits
// that call no handler and do not end the bullet may just be taken off its pierce instead.
INTERNAL bool sweep(Arena *arena, Trip *trip);

// Hits closer in time than this differ by rounding alone. They share one time, and go in id order.
INLINE double tie_span(const Arena *arena) {
  return 1e-11 * (arena->time - arena->step_start) + 64 * DBL_EPSILON * arena->time;
}

// The hits that one step may list ahead. It must not depend on the capacity, which clones differ
// in.
INLINE uint32_t agenda_budget(const Arena *arena) { return 4 * arena->target_count; }

// For when the hits ahead of a bullet are no longer those that it listed.
INLINE void forget_agenda(Trip *trip) { trip->streak = trip->agenda = trip->agenda_end = 0; }

#endif
