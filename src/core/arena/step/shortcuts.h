// The commonest events, when no handler hears them, without the general path's outcome. Each
// gives the same bits as that path, which the matrix checks by building with RICOCHET_NO_SHORTCUTS.
#ifndef RICOCHET_SHORTCUTS_H
#define RICOCHET_SHORTCUTS_H

#include "changes.h"
#include "plans.h"

// A straight bullet that a wall reflects.
INLINE bool bounce_plainly(Arena *arena, const Bullet *bullet, uint32_t index, double time) {
  Leg *leg = bullet->leg;
  const Wall *wall = &arena->walls.items[arena->bullets.plans[index].item];
  double radius = bullet->kind->options.radius;
  uint32_t events = flight_events(bullet, time), bounces = bullet->tally->bounces_left;
  if (!bullet->kind->bounces_plainly || leg_has(leg, BULLET_CURVED) || bounces == 0 ||
      events >= MAX_EVENTS || wall->added > leg->start)
    return false;

  Trajectory t = straight_trajectory(leg->origin, leg->velocity);
  double gap = plane_gap(&wall->plane, t.origin, radius),
         after = time_to_plane(&t, wall->plane.normal, gap, INFINITY);
  Vec3 position = position_at_wall(wall, &t, after, radius, true),
       velocity = vec3_bounce(t.velocity, wall->plane.normal, bullet->kind->options.bounciness);
  if (!(gap > 0) || is_stall(-vec3_dot(wall->plane.normal, t.velocity) * after, position, radius) ||
      vec3_square(velocity) == 0)
    return false;

  flight_place(bullet, time, position, velocity);
  flight_count_event(bullet, events, true);
  leg->stalls = 0;
  bullet->tally->bounces_left = bounces - (bounces != UNLIMITED);
  return true;
}

INLINE bool pierce_silently(Arena *arena, const Bullet *bullet, uint32_t index, double time) {
  Plan plan = arena->bullets.plans[index];
  const Target *target = &arena->targets.items[plan.item];
  uint32_t events = flight_events(bullet, time), pierce = bullet->tally->pierce_left;
  if (kind_hears(bullet->kind, EVENT_HIT) || pierce == 0 || events >= MAX_EVENTS ||
      target->version != plan.version)
    return false;
  flight_note_hit(bullet, time, target->serial);
  flight_count_event(bullet, events, true);
  bullet->tally->pierce_left = pierce - (pierce != UNLIMITED);
  return true;
}

// True if the bullet's due event has been taken, and it has ended or has a new plan.
INLINE bool take_shortcut(Arena *arena, uint32_t index) {
#ifdef RICOCHET_NO_SHORTCUTS
  return false;
#endif
  Bullet bullet = arena_bullet(arena, index);
  Plan plan = arena->bullets.plans[index];
  double time = arena->bullets.due[index], last_start = bullet.leg->start;
  if (plan.tied ||
      leg_has(bullet.leg, BULLET_GROUNDED | BULLET_LOCKED | BULLET_LATE | BULLET_UNSETTLED))
    return false;
  if (plan.cause == CAUSE_LIFETIME && !kind_hears(bullet.kind, EVENT_END)) {
    remove_bullet(arena, index);
    return true;
  }
  if (plan.cause == CAUSE_HIT) {
    if (!pierce_silently(arena, &bullet, index, time)) return false;
    plan_afresh(arena, index, time);
    return true;
  }
  if (plan.cause == CAUSE_LEG_END)
    flight_go_on(&bullet, time);
  else if (plan.cause != CAUSE_WALL || !bounce_plainly(arena, &bullet, index, time))
    return false;

  plan_note_new_leg(arena, index, last_start);

  plan_afresh(arena, index, time);
  return true;
}

#endif
