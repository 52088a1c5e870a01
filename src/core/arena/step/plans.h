// Keeps each bullet's plan up to date.
#ifndef RICOCHET_PLANS_H
#define RICOCHET_PLANS_H

#include "lookout.h"
#include "nearby.h"
#include "planner.h"

// Plans from nothing. Everything before `from` has happened. This is also when a step sees that a
// bullet has jumped, so a changed bullet must be planned before any other event.
INTERNAL void plan_bullet(Arena *arena, uint32_t index, double from);

INLINE void keep_plan(Arena *arena, uint32_t index, const Planner *p) {
  arena->bullets.due[index] = p->due;
  arena->bullets.plans[index] = p->plan;
}

// Its two halves: what the bullet would do if it were alone, and then the search.
INLINE void plan_leg(Arena *arena, uint32_t index, double from) {
  Planner p;
  planner_begin(&p, arena, SIGHT_FLIGHT, arena_bullet(arena, index), from);
  Timers timers = bullets_timers(&arena->bullets, index, p.bullet.kind);
  planner_offer(&p, timers.alarm, CAUSE_TIMER, 0);
  planner_offer(&p, timers.expiry, CAUSE_LIFETIME, 0);
  planner_offer_leg(&p);
  if (leg_has(p.bullet.leg, BULLET_LATE)) planner_offer(&p, arena->clock.time, CAUSE_CAUGHT_UP, 0);
  keep_plan(arena, index, &p);
}

INTERNAL void plan_for_targets(Arena *arena, uint32_t index, double from);

INLINE void plan_afresh(Arena *arena, uint32_t index, double from) {
  plan_leg(arena, index, from);
  if (index_has(&arena->index, ALL_GROUPS) &&
      (index_has(&arena->index, STILL_GROUPS | MOVING_GROUPS) || !lookout_clears(arena, index)))
    plan_for_targets(arena, index, from);
  nearby_note_change(arena, index);
  bullets_note_change(&arena->bullets, index, arena->clock.time);
}

// Searches only for hits, with the help of the bullet's agenda.
INTERNAL void plan_hits(Arena *arena, uint32_t index, Planner *planner);

// Whether a bullet that has a plan can come to touch a target, before that plan is due and by
// `until`. The answer is unpredictable, so there are few branches.
INLINE bool may_meet(const Arena *arena, uint32_t index, uint32_t slot, double until) {
  const Leg *leg = &arena->bullets.legs[index];
  const Proxy *proxy = &arena->index.proxies[slot];
  double now = arena->clock.time, due = arena->bullets.due[index], first = now - leg->start;
  Chord chord = {vec3_add_scaled(leg->origin, leg->velocity, first), VEC3_ZERO, now,
                 lesser(until, due) - now + 2 * tie_span(until),
                 arena->kinds.items[leg->kind].options.radius +
                     8 * contact_skin(vec3_extent(leg->origin))};
  chord.way = vec3_mul(leg->velocity, chord.seconds);
  bool counts = (due != UNPLANNED) & !leg_has(leg, BULLET_GONE);
  if (UNLIKELY(leg_has(leg, BULLET_LATE | BULLET_CURVED))) {
    if (leg_has(leg, BULLET_LATE)) return counts;
    Trajectory t = bullets_trajectory(&arena->bullets, index);
    chord.from = trajectory_position(&t, first);
    chord.way = vec3_sub(trajectory_position(&t, first + chord.seconds), chord.from);
    chord.radius += vec3_length(trajectory_sag(&t, first, first + chord.seconds));
    return counts && proxy_is_crossed(proxy, &chord, 0);
  }
  return counts & proxy_is_crossed(proxy, &chord,
                                   proxy->core + arena->kinds.items[leg->kind].options.radius);
}

// These bring a plan forward, for targets that it was made without.
INTERNAL void plan_for_target(Arena *arena, uint32_t index, uint32_t slot, double until);
INTERNAL void plan_for_groups(Arena *arena, uint32_t index, Groups groups, double until);

INLINE void forget_plan(Arena *arena, uint32_t index) {
  arena->bullets.due[index] = UNPLANNED;
  lookout_forget(arena, index);
  nearby_note_change(arena, index);
  bullets_note_change(&arena->bullets, index, arena->clock.time);
}

// The same, and it queues the bullet to be planned. Call it after any change by a script.
INTERNAL void plan_later(Arena *arena, uint32_t index);

// Call it when a bullet has begun a new leg, after one that began at `last_start`.
INLINE void plan_note_new_leg(Arena *arena, uint32_t index, double last_start) {
  Agenda *agenda = agendas_find(&arena->stepper.agendas, index);
  if (agenda)
    agenda_turn(&arena->stepper.agendas, agenda, arena->bullets.legs[index].start, last_start);
}

// The same, for a script's change. Any change but one of velocity must drop the agenda first.
INTERNAL void plan_note_turn(Arena *arena, uint32_t index, double last_start);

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
