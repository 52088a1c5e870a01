// Firing, reading, changing and removing bullets. An index is that of a bullet that is not gone.
#ifndef RICOCHET_BULLETS_H
#define RICOCHET_BULLETS_H

#include "flight.h"
#include "storage.h"

// Needs room in KINDS.
INTERNAL uint32_t kind_define(Arena *arena, Kind kind);

// Needs room in BULLETS.
INTERNAL Id bullet_fire(Arena *arena, uint32_t kind, Vec3 position, Vec3 velocity, DataSlot data);

// The arena's time, or the time at which the bullet waits.
INLINE double bullet_time(const Arena *arena, uint32_t index) {
  bool waiting = arena->legs[index].flags & WAITING;
  return waiting ? arena->trips[arena->ledgers[index].trip].time : arena->time;
}

// Its origin and velocity are the bullet's at bullet_time().
INLINE Path bullet_path(const Arena *arena, uint32_t index) {
  return flight_path_from(arena, bullet_at(arena, index), bullet_time(arena, index));
}

// Makes the bullet plan its flight again from bullet_time().
INTERNAL void bullet_interrupt(Arena *arena, uint32_t index);

// Needs room in TRIPS.
INTERNAL void bullet_set_position(Arena *arena, uint32_t index, Vec3 position);
INTERNAL void bullet_set_velocity(Arena *arena, uint32_t index, Vec3 velocity);

// A target that is gone, or 0, unlocks. A bullet that is switched to a target it is inside hits it.
INTERNAL void bullet_lock(Arena *arena, uint32_t index, Id target);

// An event of the bullet where it now is.
INTERNAL Event bullet_event(const Arena *arena, uint32_t index, EventType type);
INTERNAL void bullet_remove(Arena *arena, uint32_t index);

// Removes a bullet for which no handler will be called, and lists it if it has data.
INTERNAL void bullet_depart(Arena *arena, uint32_t index);

// The data of a departed bullet, or 0. Empty the list before anything else is done to the arena.
INTERNAL DataSlot bullet_take_departed(Arena *arena);

#endif
