// Keeps each bullet's plan up to date.
#ifndef RICOCHET_PLANS_H
#define RICOCHET_PLANS_H

#include "planner.h"

// Plans from nothing. Everything before `from` has happened.
INTERNAL void plan_bullet(Arena *arena, uint32_t index, double from);

// Searches only for hits, with the help of the bullet's agenda.
INTERNAL void plan_hits(Arena *arena, uint32_t index, Planner *planner);

// These bring a plan forward, for targets that it was made without.
INTERNAL void plan_for_target(Arena *arena, uint32_t index, uint32_t slot, double until);
INTERNAL void plan_for_trees(Arena *arena, uint32_t index, Mobility first, Mobility last,
                             double until);

// Call it after any change to a bullet, from a script or by an event whose handler is to be called.
INTERNAL void plan_later(Arena *arena, uint32_t index);

// Call it when a bullet has begun a new leg, after one that began at `last_start`.
INLINE void plan_note_new_leg(Arena *arena, uint32_t index, double last_start) {
  Agenda *agenda = agendas_find(&arena->stepper.agendas, index);
  if (agenda)
    agenda_turn(&arena->stepper.agendas, agenda, arena->bullets.legs[index].start, last_start);
}

// Whether any handler could be called, so that events must be taken in order of time.
INLINE bool is_heard(const Arena *arena) {
  return arena->bullets.listening > 0 || arena->hears_arrivals;
}

INLINE void enqueue_bullet(Arena *arena, uint32_t index) {
  Stepper *stepper = &arena->stepper;
  double due = arena->bullets.due[index];
  if (due <= stepper->segment_end)
    queue_push(&stepper->queue, arena->storage.capacity[STORE_QUEUE], (Ranked){due, index});
}

#endif
