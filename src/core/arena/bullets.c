#include "bullets.h"

#include "queue.h"
#include "sweep.h"

uint32_t kind_define(Arena *arena, Kind kind) {
  kind.gravity = flat_vector(arena, kind.gravity);
  arena->kinds[arena->used[KINDS]] = kind;
  return arena->used[KINDS]++;
}

Id bullet_fire(Arena *arena, uint32_t kind, Vec3 position, Vec3 velocity, DataSlot data) {
  uint32_t index = arena->used[BULLETS]++;
  arena->legs[index].kind = (uint16_t)kind;
  flight_launch(arena, bullet_at(arena, index), kind, position, velocity);
  arena->ledgers[index].data = data;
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
      double just_before = time - 2 * tie_span(arena);
      trip->was = flight_path_from(arena, bullet, greater(since, just_before)).origin;
      trip->past = WAS_THIS_STEP;
    }
    forget_agenda(trip);
    if (trip->stage == AT_LEG_END) trip->stage = SWEEPING;
  }
  flight_restart(arena, bullet, time);
}

// Drops the hit that a bullet waits at, and has it meet the targets that it is in afresh.
static void restart_hits(Trip *trip, Past past) {
  if (trip->stage == AT_TARGET) trip->stage = SWEEPING;
  trip->past = past;
  trip->target = 0;
}

void bullet_set_position(Arena *arena, uint32_t index, Vec3 position) {
  Bullet bullet = bullet_at(arena, index);
  bullet_interrupt(arena, index);
  if (bullet.leg->flags & WAITING) {
    Trip *trip = &arena->trips[bullet.ledger->trip];
    if (trip->past != WAS_THIS_STEP || trip->target) trip->was = bullet.leg->origin;
    restart_hits(trip, WAS_THIS_STEP);
  } else if (!(bullet.leg->flags & (NEWCOMER | JUMPED))) {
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
  Leg *leg = &arena->legs[index];
  Ledger *ledger = &arena->ledgers[index];
  if (find_target(arena, target) == NONE) target = 0;
  // The old lock kept it from hitting the new target. If it is inside that, it must hit it now.
  bool switches = target && ledger->lock && ledger->lock != target;
  ledger->lock = target;
  leg->flags = (uint16_t)(target ? leg->flags | LOCKED : leg->flags & ~LOCKED);
  if (switches || (target && !(leg->flags & WAITING))) bullet_interrupt(arena, index);
  if (leg->flags & WAITING) {
    Trip *trip = &arena->trips[ledger->trip];
    forget_agenda(trip);
    if (switches) restart_hits(trip, WAS_NOWHERE);
  } else if (switches) {
    leg->flags |= NEWCOMER;
  }
}

Event bullet_event(const Arena *arena, uint32_t index, EventType type) {
  Path path = bullet_path(arena, index);
  return (Event){.type = type,
                 .reason = END_REMOVED,
                 .bullet = arena->bullet_ids[index],
                 .kind = arena->legs[index].kind,
                 .data = arena->ledgers[index].data,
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
  bullet_remove(arena, index);
  if (!arena->ledgers[index].data) return;
  arena->ledgers[index].trip = arena->departed;
  arena->departed = index;
}

DataSlot bullet_take_departed(Arena *arena) {
  uint32_t index = arena->departed;
  if (index == NONE) return 0;
  arena->departed = arena->ledgers[index].trip;
  return arena->ledgers[index].data;
}
