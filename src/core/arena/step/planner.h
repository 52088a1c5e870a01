// Finds what one bullet will meet first. The answer depends only on its leg and on the targets'
// motions, never on when it is asked or on the order in which targets are offered.
#ifndef RICOCHET_PLANNER_H
#define RICOCHET_PLANNER_H

#include "bounce.h"

// Hits are gathered here, in place of being planned for, when an agenda is being made.
typedef struct {
  Ranked *entries;
  uint32_t count, wanted; // there is room for twice as many as are wanted
} HitList;

typedef struct {
  const Arena *arena;
  Sight sight;
  Bullet bullet;
  Ball ball;
  const Former *former; // NULL unless it has jumped
  Id lock;
  double from;         // everything before this time has happened
  double event_time;   // as in the bullet's Tally
  uint32_t hit_serial; //
  uint32_t last_hit;   // the serial of the target that it hit last

  double due;
  Plan plan;
  uint32_t pairs; // how many targets it has solved for
  HitList *list;
} Planner;

// It begins with no plan.
INLINE void planner_begin(Planner *p, const Arena *arena, Sight sight, Bullet bullet, double from) {
  p->arena = arena;
  p->sight = sight;
  p->bullet = bullet;
  p->ball = bullet_ball(&bullet);
  p->former = NULL;
  p->lock = 0;
  p->from = from;
  p->event_time = bullet.tally->event_time;
  p->hit_serial = p->last_hit = bullet.tally->hit_serial;
  p->due = INFINITY;
  p->plan = (Plan){0, CAUSE_CAUGHT_UP, 0, 0};
  p->pairs = 0;
  p->list = NULL;
}

// It goes on from the plan that a bullet has.
INLINE void planner_resume(Planner *p, const Arena *arena, uint32_t index, double from) {
  planner_begin(p, arena, SIGHT_FLIGHT, arena_bullet(arena, index), from);
  if (UNLIKELY(leg_has(p->bullet.leg, BULLET_JUMPED))) p->former = &arena->bullets.formers[index];
  if (UNLIKELY(leg_has(p->bullet.leg, BULLET_LOCKED))) p->lock = arena->bullets.locks[index].target;
  p->due = arena->bullets.due[index];
  p->plan = arena->bullets.plans[index];
}

// For what needs no search, which must be offered in the order of Cause and before any search.
INLINE void planner_offer(Planner *p, double time, Cause cause, uint32_t item) {
  if (time >= p->due) return;
  p->due = greater(time, p->from);
  p->plan = (Plan){item & 0xFFFFFF, (uint32_t)cause & 0x7F, 0, 0};
}

// Offers the walls, the end of the leg, and whatever is to be settled at once.
INLINE void planner_offer_leg(Planner *p) {
  const Leg *leg = p->bullet.leg;
  const Ball *ball = &p->ball;
  if (UNLIKELY(leg_has(leg, BULLET_UNSETTLED))) planner_offer(p, p->from, CAUSE_SETTLING, 0);
  if (!leg_has(leg, BULLET_RESTING)) {
    WallAhead ahead =
        walls_ahead(&p->arena->walls, &ball->trajectory, start_for_walls(p->sight, ball->start),
                    ball->duration, ball->radius, wall_allowance(&p->bullet));
    if (ahead.after <= ball->duration)
      planner_offer(p, ball->start + ahead.after, CAUSE_WALL, ahead.wall);
  }
  planner_offer(p, ball->start + ball->duration, CAUSE_LEG_END, 0);
}

// Whether a target that is wholly inside the ball may still be hit.
INLINE bool planner_may_hit_within(const Planner *p, double time) {
  return (leg_has(p->bullet.leg, BULLET_ARRIVAL_FLAGS) && p->ball.start >= time) ||
         p->arena->targets.last_renewed >= time || leg_has(p->bullet.leg, BULLET_LATE);
}

// When the search for a target begins.
INTERNAL double planner_search_begin(const Planner *p, const Target *target);

// The bullet's next hit on one target that is no solid, if that is by `until`; or else INFINITY.
INTERNAL double planner_hit_time(const Planner *p, uint32_t slot, double until);
INTERNAL void planner_offer_target(Planner *p, double time, Cause cause, uint32_t slot);

// These search until a time, or until the plan is due.
INTERNAL void planner_search_target(Planner *p, uint32_t slot, double until);
INTERNAL void planner_search(Planner *p, Groups groups, double until);

#endif
