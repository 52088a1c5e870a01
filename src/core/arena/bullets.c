#include "bullets.h"

#include "queue.h"

uint32_t kind_define(Arena *arena, Kind kind) {
  kind.gravity = flat_vector(arena, kind.gravity);
  arena->kinds[arena->used[KINDS]] = kind;
  return arena->used[KINDS]++;
}

Id bullet_fire(Arena *arena, uint32_t kind, Vec3 position, Vec3 velocity, bool has_data) {
  uint32_t index = arena->used[BULLETS]++;
  arena->legs[index].kind = (uint16_t)kind;
  flight_launch(arena, bullet_at(arena, index), kind, position, velocity);
  if (has_data) arena->legs[index].flags |= HAS_DATA;
  arena->bullet_count++;
  arena->scripted_count += arena->kinds[kind].handlers != 0;
  return arena->bullet_ids[index] = arena->next_id++;
}

void bullet_interrupt(Arena *arena, uint32_t index) {
  Bullet bullet = bullet_at(arena, index);
  double time = bullet_time(arena, index);
  if (bullet.leg->flags & WAITING) {
    Trip *trip = &arena->trips[bullet.ledger->trip];
    double since = greater(bullet.leg->start, arena->step_start);
    if (trip->target && time > since) {
      // The new leg begins inside any target that ties with this one, and must still hit it.
      double just_before = time - 1e-9 * (time - since) - 16 * DBL_EPSILON * time;
      trip->was = flight_path_from(arena, bullet, greater(since, just_before)).origin;
      trip->past = WAS_THIS_STEP;
    }
    if (trip->stage == AT_LEG_END) trip->stage = SWEEPING;
  }
  flight_restart(arena, bullet, time);
}

void bullet_set_position(Arena *arena, uint32_t index, Vec3 position) {
  Bullet bullet = bullet_at(arena, index);
  bullet_interrupt(arena, index);
  if (bullet.leg->flags & WAITING) {
    Trip *trip = &arena->trips[bullet.ledger->trip];
    if (trip->stage == AT_TARGET) trip->stage = SWEEPING;
    if (trip->past != WAS_THIS_STEP || trip->target) trip->was = bullet.leg->origin;
    trip->past = WAS_THIS_STEP;
    trip->target = 0;
  } else if (!(bullet.leg->flags & (UNFLOWN | JUMPED))) {
    trip_store(arena, &(Trip){.was = bullet.leg->origin, .bullet = index});
    bullet.leg->flags |= JUMPED;
  }
  bullet.leg->origin = flat_point(arena, position);
  flight_wake(bullet);
}

void bullet_set_velocity(Arena *arena, uint32_t index, Vec3 velocity) {
  bullet_interrupt(arena, index);
  arena->legs[index].velocity = flat_vector(arena, velocity);
  flight_wake(bullet_at(arena, index));
}

void bullet_lock(Arena *arena, uint32_t index, Id target) {
  bool locks = find_target(arena, target) != NONE;
  Leg *leg = &arena->legs[index];
  arena->ledgers[index].lock = locks ? target : 0;
  leg->flags = (uint16_t)(locks ? leg->flags | LOCKED : leg->flags & ~LOCKED);
  if (locks && !(leg->flags & WAITING)) bullet_interrupt(arena, index);
}

Event bullet_event(const Arena *arena, uint32_t index, EventType type) {
  Path path = bullet_path(arena, index);
  return (Event){.type = type,
                 .reason = END_REMOVED,
                 .bullet = arena->bullet_ids[index],
                 .kind = arena->legs[index].kind,
                 .time = bullet_time(arena, index),
                 .position = path.origin,
                 .velocity = path.velocity};
}

void bullet_remove(Arena *arena, uint32_t index) {
  Bullet bullet = bullet_at(arena, index);
  if (bullet.leg->flags & JUMPED) trip_free(arena, bullet.ledger->trip);
  if (bullet.leg->flags & WAITING) arena->trips[bullet.ledger->trip].bullet = NONE;
  bullet.leg->flags = GONE;
  *bullet.due = INFINITY;
  arena->bullet_count--;
  arena->scripted_count -= bullet.kind->handlers != 0;
}

void bullet_depart(Arena *arena, uint32_t index) {
  bool has_data = arena->legs[index].flags & HAS_DATA;
  bullet_remove(arena, index);
  if (!has_data) return;
  arena->ledgers[index].trip = arena->departed;
  arena->departed = index;
}

Id bullet_take_departed(Arena *arena) {
  uint32_t index = arena->departed;
  if (index == NONE) return 0;
  arena->departed = arena->ledgers[index].trip;
  return arena->bullet_ids[index];
}
