// When the part of a leg that lies within a step enters one target.
#ifndef RICOCHET_PASSAGE_H
#define RICOCHET_PASSAGE_H

#include "flight.h"

// A time, and where the bullet is then.
typedef struct {
  double time;
  Vec3 at;
} Moment;

typedef struct {
  const Arena *arena;
  const Trip *trip;
  Path path;
  double leg_start;
  double pull; // the size of gravity
  Moment first, last;
  // At a wall the bullet counts as this much larger, or rounding would decide whether it hits a
  // target that is flush with the wall.
  double first_skin, last_skin;
  bool timed; // false if only the number of entries matters
} Passage;

// An arc can enter a convex shape more than once.
typedef struct {
  double times[4];
  uint32_t count;
} Entries;

INLINE Moment moment_at(const Passage *passage, double time) {
  return (Moment){time, path_position(&passage->path, time - passage->leg_start)};
}

// The furthest that the arc strays from a chord.
INLINE double passage_sag(const Passage *passage, double duration) {
  return passage->pull * duration * duration / 8;
}

INLINE void passage_begin(Passage *passage, const Arena *arena, Bullet bullet, const Trip *trip) {
  passage->arena = arena;
  passage->trip = trip;
  passage->path = flight_path(bullet);
  passage->leg_start = bullet.leg->start;
  passage->pull = passage->path.falling ? vec3_length(passage->path.gravity) : 0;
  passage->first = moment_at(passage, greater(bullet.leg->start, arena->step_start));
  passage->last = moment_at(passage, clamp(*bullet.due, passage->first.time, arena->time));
  passage->first_skin = trip->past == WAS_HERE ? flush_skin(passage->first.at, &passage->path) : 0;
  passage->last_skin = 0;
  if (flight_is_at_surface(bullet, passage->last.time)) {
    passage->last.at = flight_path_from(arena, bullet, passage->last.time).origin;
    passage->last_skin = 2 * flush_skin(passage->last.at, &passage->path);
  }
}

// The target must be one that this step's flights can see.
INTERNAL void passage_entries(const Passage *passage, uint32_t target, const Pose *pose,
                              Entries *entries);

#endif
