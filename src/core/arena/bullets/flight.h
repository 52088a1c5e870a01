// One bullet's chain of legs: where it is on one, and how the next begins.
#ifndef RICOCHET_FLIGHT_H
#define RICOCHET_FLIGHT_H

#include "bullets.h"
#include "steering.h"

// Where a bullet is, and how it is going.
typedef struct {
  Vec3 position, velocity;
  Vec3 heading; // only matters if it has no velocity
} FlightState;

// As a script reads it, `after` seconds into the leg.
INLINE FlightState flight_read(const Bullet *bullet, double after) {
  Trajectory t = leg_trajectory(bullet->leg, bullet->curve);
  FlightState state = {trajectory_position(&t, after), trajectory_velocity(&t, after), VEC3_ZERO};
  if (t.curved && bullet->kind->has_speed_limits)
    state.velocity = kind_limit_velocity(bullet->kind, state.velocity);
  return state;
}

// The same, for a new leg to begin from. Its velocity is the forces' own and not the cubic's, whose
// small error would otherwise add up from leg to leg.
INTERNAL FlightState flight_state(const Bullet *bullet, double after);

// The state at the end of a curve.
INTERNAL FlightState flight_end(const Bullet *bullet);

// How many events it has had in the second that holds `time`.
INLINE uint32_t flight_events(const Bullet *bullet, double time) {
  double last = greater(bullet->leg->start, bullet->tally->event_time);
  return bullet->leg->events * (uint32_t)((int64_t)time == (int64_t)last);
}

// `events` is what flight_events gave before the event changed the bullet.
INLINE void flight_count_event(const Bullet *bullet, uint32_t events, bool counts) {
  bullet->leg->events = (events + (counts && events <= MAX_EVENTS)) & 0x1FFFF;
}

INLINE void flight_note_hit(const Bullet *bullet, double time, uint32_t serial) {
  bullet->tally->event_time = time;
  bullet->tally->hit_serial = serial;
  leg_set(bullet->leg, BULLET_HAS_HIT);
}

// Begins a straight leg.
INLINE void flight_place(const Bullet *bullet, double time, Vec3 position, Vec3 velocity) {
  Leg *leg = bullet->leg;
  leg->events = flight_events(bullet, time) & 0x1FFFF;
  leg->grace = 0;
  leg_clear(leg,
            time > leg->start ? BULLET_MOTION_FLAGS | BULLET_ARRIVAL_FLAGS : BULLET_MOTION_FLAGS);
  leg->origin = position;
  leg->start = time;
  leg->velocity = velocity;
}

// Makes a parabola of a leg that has just begun.
INLINE void flight_bend(const Bullet *bullet, Vec3 acceleration, double duration) {
  ASSERT(bullet->curve);
  *bullet->curve = (Curve){acceleration, {0, 0, 0}, (float)duration};
  leg_set(bullet->leg, BULLET_CURVED);
}

// These make a curve of a leg that has just begun. The first is for a bullet that is moving and not
// locked.
INTERNAL void flight_drive(const Bullet *bullet);
INTERNAL void flight_steer(const Bullet *bullet, Vec3 heading, const Quarry *quarry);

// A bullet that forces act on keeps its last heading.
INTERNAL void flight_rest(const Bullet *bullet, double time, Vec3 position);

// Begins the next leg of free flight, at the end of a curve.
INTERNAL void flight_go_on(const Bullet *bullet, double time);

// Begins a leg of free flight. `quarry` is NULL unless it is to steer.
INLINE void flight_begin(const Bullet *bullet, double time, const FlightState *state,
                         const Quarry *quarry) {
  const Kind *kind = bullet->kind;
  flight_place(bullet, time, state->position,
               kind->has_speed_limits ? kind_limit_velocity(kind, state->velocity)
                                      : state->velocity);
  if (quarry || !vec3_is_zero(state->heading))
    flight_steer(bullet, state->heading, quarry);
  else if (kind->is_driven)
    flight_drive(bullet);
  else if (kind->falls)
    flight_bend(bullet, kind->gravity, INFINITY);
}

#endif
