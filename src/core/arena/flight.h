// One bullet's chain of legs: planning where a leg ends, and beginning the next.
#ifndef RICOCHET_FLIGHT_H
#define RICOCHET_FLIGHT_H

#include "obstacles.h"

// One bullet's row in each array. It is good until the store grows or is compacted.
typedef struct {
  Leg *leg;
  double *due, *born;
  Ledger *ledger;
  const Kind *kind;
} Bullet;

// How a leg ends.
typedef struct {
  EventType type;
  EndReason reason;
  Vec3 position, velocity, normal; // the velocity is the one afterwards
} Outcome;

// A bullet rests once a hop would be over in fewer seconds. A time has no unit of length.
#define SHORTEST_HOP 1e-3
#define MAX_STALLS 1000

INLINE Bullet bullet_at(const Arena *arena, uint32_t index) {
  return (Bullet){&arena->legs[index], &arena->due[index], &arena->born[index],
                  &arena->ledgers[index], &arena->kinds[arena->legs[index].kind]};
}

INLINE bool has_handler(Bullet bullet, EventType type) {
  return bullet.kind->handlers & 1U << type;
}

INLINE bool flight_is_at_surface(Bullet bullet, double time) {
  return time == *bullet.due && !(bullet.leg->flags & (EXPIRES | SETTLES));
}

INLINE Path flight_path(Bullet bullet) {
  bool falling = bullet.leg->flags & FALLING;
  return (Path){bullet.leg->origin, bullet.leg->velocity,
                falling ? bullet.kind->gravity : VEC3_ZERO, bullet.kind->radius, falling};
}

INTERNAL void flight_launch(const Arena *arena, Bullet bullet, uint32_t kind, Vec3 position,
                            Vec3 velocity);

// Lets gravity act again on a bullet at rest.
INTERNAL void flight_wake(Bullet bullet);

// The rest of the leg from `time` on.
INTERNAL Path flight_path_from(const Arena *arena, Bullet bullet, double time);

// Begins an unplanned leg at `time`, where the bullet then is.
INTERNAL void flight_restart(const Arena *arena, Bullet bullet, double time);

// Turns the velocity of a leg that has just begun.
INTERNAL void flight_steer(const Arena *arena, Bullet bullet, Vec3 goal, double dt);

// Works out when and where the leg ends.
INLINE void flight_plan(const Arena *arena, Bullet bullet) {
  Leg *leg = bullet.leg;
  double due = leg->flags & SETTLES ? leg->start : INFINITY;
  if (!(leg->flags & (RESTING | SETTLES))) {
    Path path = flight_path(bullet);
    Meeting meeting = next_meeting(arena, &path);
    leg->surface = meeting.surface;
    due = leg->start + meeting.after;
  }
  leg->flags &= (uint16_t)~EXPIRES;
  if (bullet.kind->lifetime < INFINITY && *bullet.born + bullet.kind->lifetime <= due) {
    due = greater(*bullet.born + bullet.kind->lifetime, leg->start);
    leg->flags |= EXPIRES;
  }
  *bullet.due = due;
}

// The outcome of a leg that ends in rest or old age, and not by meeting a surface.
INTERNAL Outcome flight_fading(Bullet bullet);

INLINE Outcome flight_outcome(const Arena *arena, Bullet bullet) {
  if (bullet.leg->flags & (EXPIRES | SETTLES)) return flight_fading(bullet);
  Path path = flight_path(bullet);
  const Plane *plane = surface_plane(arena, bullet.leg->surface);
  // Solved again, because `due` was rounded to the clock, which gets coarser as it runs.
  double after = time_to_plane(&path, plane);
  Outcome outcome = {EVENT_BOUNCE, END_BOUNCES, path_position(&path, after),
                     path_velocity(&path, after), plane->normal};
  if (plane_gap(plane, path.origin, path.radius) > 0) // put it exactly on the surface
    outcome.position = vec3_add_scaled(outcome.position, plane->normal,
                                       -plane_gap(plane, outcome.position, path.radius));
  if (!is_plane(bullet.leg->surface)) {
    outcome.position = away_from_edges(arena, bullet.leg->surface, outcome.position, path.radius);
    outcome.normal = vec3_direction(flat_vector(arena, outcome.normal)); // a box can lean
  }
  double pull = path.falling ? -rate_along(outcome.normal, path.gravity) : 0;
  if (bullet.kind->max_bounces != UNLIMITED && bullet.ledger->bounces_left == 0) {
    outcome.type = EVENT_END;
  } else if (pull > 0 && -2 * vec3_dot(outcome.velocity, outcome.normal) < pull * SHORTEST_HOP) {
    outcome.type = EVENT_REST;
    outcome.velocity = VEC3_ZERO;
  } else {
    outcome.velocity = vec3_bounce(outcome.velocity, outcome.normal, bullet.kind->bounciness);
  }
  return outcome;
}

// Begins the unplanned leg that follows a bounce or a rest.
INLINE void flight_continue(Bullet bullet, const Outcome *outcome) {
  Leg *leg = bullet.leg;
  leg->stalls = *bullet.due > leg->start ? 0 : (uint16_t)(leg->stalls + 1);
  leg->origin = outcome->position;
  leg->velocity = outcome->velocity;
  leg->start = *bullet.due;
  *bullet.due = UNPLANNED;
  if (outcome->type == EVENT_REST) {
    leg->flags = (uint16_t)((leg->flags & ~(FALLING | SETTLES)) | RESTING);
    return;
  }
  if (bullet.kind->max_bounces != UNLIMITED) bullet.ledger->bounces_left--;
  bool stopped = bullet.kind->bounciness == 0 && !(leg->flags & FALLING);
  if (stopped || leg->stalls >= MAX_STALLS) leg->flags |= SETTLES;
}

#endif
