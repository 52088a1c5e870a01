#include "flight.h"

void flight_launch(const Arena *arena, Bullet bullet, uint32_t kind, Vec3 position, Vec3 velocity) {
  *bullet.leg = (Leg){flat_point(arena, position),
                      flat_vector(arena, velocity),
                      arena->time,
                      (uint16_t)kind,
                      NEWCOMER,
                      0,
                      NO_SURFACE};
  *bullet.due = UNPLANNED;
  *bullet.born = arena->time;
  *bullet.ledger = (Ledger){0, bullet.kind->max_bounces, bullet.kind->pierce, NONE, 0};
  flight_wake(bullet);
}

void flight_wake(Bullet bullet) {
  if (bullet.leg->flags & (RESTING | SETTLES)) bullet.leg->stalls = 0;
  bullet.leg->flags &= (uint16_t) ~(RESTING | SETTLES);
  if (!vec3_is_zero(bullet.kind->gravity)) bullet.leg->flags |= FALLING;
}

Path flight_path_from(const Arena *arena, Bullet bullet, double time) {
  Path path = flight_path(bullet);
  double after = time - bullet.leg->start;
  // For a bullet that waits at a wall, the rounded time could lie a little beyond it.
  if (flight_is_at_surface(bullet, time))
    after = time_to_plane(&path, surface_plane(arena, bullet.leg->surface));
  path.origin = path_position(&path, after);
  path.velocity = path_velocity(&path, after);
  return path;
}

void flight_restart(const Arena *arena, Bullet bullet, double time) {
  Path path = flight_path_from(arena, bullet, time);
  if (time > bullet.leg->start) bullet.leg->stalls = 0;
  bullet.leg->origin = path.origin;
  bullet.leg->velocity = path.velocity;
  bullet.leg->start = time;
  *bullet.due = UNPLANNED;
}

void flight_steer(const Arena *arena, Bullet bullet, Vec3 goal, double dt) {
  Vec3 velocity = bullet.leg->velocity, way = vec3_sub(goal, bullet.leg->origin);
  double degrees = bullet.kind->turn_rate < INFINITY ? bullet.kind->turn_rate * dt : INFINITY;
  if (degrees == 0 || vec3_is_zero(way)) return;
  if (degrees < 180) {
    // A bullet that must turn right round does so within the plane of play.
    Turn turn = turn_between(velocity, way, vec3_sub(vec3_all(1), arena->free_axes));
    SinCos limit = trig_sincos(degrees);
    if (turn.sin * limit.cos > turn.cos * limit.sin) {
      bullet.leg->velocity = flat_vector(arena, turn_by(velocity, turn, limit));
      return;
    }
  }
  bullet.leg->velocity = vec3_mul(vec3_direction(way), vec3_length(velocity));
}

Outcome flight_fading(Bullet bullet) {
  Path path = flight_path(bullet);
  double after = *bullet.due - bullet.leg->start;
  Outcome outcome = {EVENT_REST, END_LIFETIME, path_position(&path, after), VEC3_ZERO, VEC3_ZERO};
  if (bullet.leg->flags & EXPIRES) {
    outcome.type = EVENT_END;
    outcome.velocity = path_velocity(&path, after);
  }
  return outcome;
}
