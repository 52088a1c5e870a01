#include "events.h"

#include "bounce.h"
#include "changes.h"
#include "plans.h"

INLINE void begin_at(Outcome *o, Action action, const Bullet *bullet, double time) {
  outcome_begin(o, action, time, flight_read(bullet, time - bullet->leg->start));
}

// A locked bullet cannot turn while it slides, so it turns between one leg and the next.
static void steer_slide(const Planner *p, Outcome *o) {
  const Arena *arena = p->arena;
  Pose goal = targets_pose(&arena->targets, targets_find(&arena->targets, p->lock), o->time);
  Course course = course_of(o->state.velocity, VEC3_ZERO);
  double seconds = o->time - p->ball.start, rate = p->bullet.kind->options.turn_rate;
  if (course.speed == 0 || seconds == 0 || rate == 0) return;
  course.heading = steering_turn(course.heading, vec3_sub(goal.position, o->state.position),
                                 rate * seconds, arena->space.flat);
  o->state.velocity = course_velocity(course);
}

void resolve_flight(const Planner *p, Outcome *o) {
  const Bullet *bullet = &p->bullet;
  const Leg *leg = bullet->leg;
  switch ((Cause)p->plan.cause) {
  case CAUSE_WALL: meet_wall(p->arena, p->sight, bullet, p->plan.item, p->due, o); break;
  case CAUSE_SOLID:
    meet_solid(p->arena, p->sight, bullet, p->plan.item,
               planner_search_begin(p, &p->arena->targets.items[p->plan.item]), p->due, o);
    break;
  case CAUSE_SETTLING:
    outcome_begin(o, ACT_FLY_ON, p->due, flight_state(bullet, p->due - leg->start));
    settle(p->arena, p->sight, bullet, o);
    break;
  case CAUSE_LEG_END:
    outcome_begin(o, ACT_FLY_ON, p->due, flight_end(bullet));
    if (!leg_has(leg, BULLET_SLIDING)) return;
    if (p->lock) steer_slide(p, o);
    o->counts = true;
    settle(p->arena, p->sight, bullet, o);
    break;
  default: ASSERT(p->plan.cause == CAUSE_LIFETIME); begin_at(o, ACT_END, bullet, p->due);
  }
  if (!o->counts || o->action == ACT_END) return;
  uint32_t events = flight_events(bullet, o->time);
  if (events < MAX_EVENTS && !(o->stalled && leg->stalls + 1 >= MAX_STALLS)) return;
  // It has nothing left to get out of the way with, and would meet that solid again at once.
  if (p->plan.cause == CAUSE_SOLID && events > MAX_EVENTS && leg_has(leg, BULLET_RESTING)) {
    outcome_end(o, END_CRUSHED);
    o->slot = p->plan.item;
    return;
  }
  o->action = events > MAX_EVENTS || leg_has(leg, BULLET_RESTING) ? ACT_STAY : ACT_REST;
  o->state.velocity = VEC3_ZERO;
  o->grace = 0;
}

// The first of the hits that tie with a bullet's plan, or else that plan.
static NOINLINE Plan break_tie(Arena *arena, uint32_t index) {
  Planner tie;
  planner_resume(&tie, arena, index, arena->bullets.due[index]);
  if (tie.due != tie.event_time) tie.hit_serial = 0;
  tie.event_time = tie.due;
  tie.plan = (Plan){0, CAUSE_CAUGHT_UP, 0, 0};
  plan_hits(arena, index, &tie);
  return tie.plan.cause == CAUSE_HIT ? tie.plan : arena->bullets.plans[index];
}

INLINE void resolve_hit(const Bullet *bullet, double time, uint32_t slot, Outcome *o) {
  uint32_t events = flight_events(bullet, time);
  begin_at(o, ACT_HIT, bullet, time);
  o->slot = slot;
  o->counts = true;
  if (events >= MAX_EVENTS) {
    o->action = events > MAX_EVENTS || leg_has(bullet->leg, BULLET_RESTING) ? ACT_MISS : ACT_REST;
    o->state.velocity = VEC3_ZERO;
  } else if (bullet->tally->pierce_left == 0 && !kind_hears(bullet->kind, EVENT_HIT)) {
    outcome_end(o, END_HIT);
  }
}

void resolve_event(Arena *arena, uint32_t index, Outcome *o) {
  Bullet bullet = arena_bullet(arena, index);
  Plan plan = arena->bullets.plans[index];
  double time = arena->bullets.due[index];
  bool names_target = plan.cause == CAUSE_HIT || plan.cause == CAUSE_SOLID;
  if (names_target && arena->targets.items[plan.item].version != plan.version) {
    begin_at(o, ACT_REPLAN, &bullet, time);
    return;
  }
  if (plan.tied && plan.cause != CAUSE_CAUGHT_UP) plan = break_tie(arena, index);
  switch ((Cause)plan.cause) {
  case CAUSE_HIT: resolve_hit(&bullet, time, plan.item, o); break;
  case CAUSE_CAUGHT_UP: begin_at(o, ACT_CATCH_UP, &bullet, time); break;
  case CAUSE_TIMER:
    begin_at(o, flight_events(&bullet, time) < MAX_EVENTS ? ACT_TIMER : ACT_POSTPONE, &bullet,
             time);
    o->counts = true;
    break;
  default: {
    Planner p;
    planner_resume(&p, arena, index, time);
    resolve_flight(&p, o);
  }
  }
}

Touched touched_thing(const Arena *arena, uint32_t wall, uint32_t slot, uint32_t part,
                      Vec3 normal) {
  if (slot == NONE)
    return (Touched){normal, 0, wall == NONE ? 0 : arena->walls.items[wall].name, 0};
  const Target *target = &arena->targets.items[slot];
  return (Touched){normal, target->id > 0 ? target->id : 0, target->refs[REF_DATA],
                   target->shape.compound ? part + 1 : 0};
}

Touched touched_target(const Arena *arena, uint32_t slot, const Pose *pose, double radius,
                       Vec3 velocity, Vec3 *position) {
  const Shape *shape = &arena->targets.items[slot].shape;
  FlatAxes flat = arena->space.flat;
  uint32_t part;
  Proximity near = shape_proximity(shape, pose, flat, *position, &part);
  Vec3 normal = flatten(near.normal, flat);
  if (!vec3_equals(normal, near.normal)) normal = course_of(normal, VEC3_ZERO).heading;
  // At the very centre there is no normal, so it faces the bullet.
  if (vec3_is_zero(normal))
    normal = course_of(vec3_negate(velocity), vec3_axis(flat & 1 ? (flat & 2 ? 2 : 1) : 0)).heading;
  double gap = near.distance - radius;
  if (gap > 0 && gap <= SKINS_OF_HYSTERESIS *
                            contact_skin(vec3_extent(*position) + shape->bounding_radius + radius))
    *position = vec3_add_scaled(*position, normal, -gap);
  return touched_thing(arena, NONE, slot, part, normal);
}

bool describe_event(const Arena *arena, uint32_t index, const Outcome *o, Event *event) {
  Bullet bullet = arena_bullet(arena, index);
  switch (o->action) {
  case ACT_BOUNCE: event->type = EVENT_BOUNCE; break;
  case ACT_HIT: event->type = EVENT_HIT; break;
  case ACT_REST: event->type = EVENT_REST; break;
  case ACT_TIMER: event->type = EVENT_TIMER; break;
  case ACT_END: event->type = EVENT_END; break;
  default: return false;
  }
  if (!kind_hears(bullet.kind, event->type)) return false;
  event->reason = o->reason;
  event->bullet = arena->bullets.ids[index];
  event->kind = bullet.leg->kind;
  event->data = bullet.tally->data;
  event->time = o->time;
  event->position = o->state.position;
  event->velocity = o->state.velocity;
  if (o->action == ACT_HIT || (o->action == ACT_END && o->reason == END_HIT)) {
    const Target *target = &arena->targets.items[o->slot];
    Pose pose = shape_is_sphere(&target->shape)
                    ? (Pose){motion_position(&target->motion, o->time), QUAT_IDENTITY}
                    : motion_at(&target->motion, o->time, true).pose;
    event->touched = touched_target(arena, o->slot, &pose, bullet.kind->options.radius,
                                    event->velocity, &event->position);
  } else if (o->action == ACT_REST) {
    event->touched = touched_thing(arena, NONE, NONE, 0, VEC3_ZERO);
  } else {
    event->touched = touched_thing(arena, o->wall, o->slot, o->part, o->normal);
  }
  return true;
}

// A lock ends when the bullet gets to its target.
static bool reaches_lock(const Arena *arena, uint32_t index, uint32_t slot) {
  const Bullets *bullets = &arena->bullets;
  return slot != NONE && leg_has(&bullets->legs[index], BULLET_LOCKED) &&
         bullets->locks[index].target == arena->targets.items[slot].id;
}

static void apply_hit(Arena *arena, uint32_t index, const Bullet *bullet, const Outcome *o) {
  flight_note_hit(bullet, o->time, arena->targets.items[o->slot].serial);
  // A hit that a handler may refuse is paid for afterwards.
  if (o->action == ACT_HIT && !kind_hears(bullet->kind, EVENT_HIT) &&
      bullet->tally->pierce_left != UNLIMITED)
    bullet->tally->pierce_left--;
  if (reaches_lock(arena, index, o->slot)) restart_unlocked(arena, index, o->time);
}

void apply_outcome(Arena *arena, uint32_t index, const Outcome *o) {
  Bullet bullet = arena_bullet(arena, index);
  uint32_t events = flight_events(&bullet, o->time);
  switch (o->action) {
  case ACT_REPLAN: return;
  case ACT_END: remove_bullet(arena, index); return;
  case ACT_CATCH_UP: leg_clear(bullet.leg, BULLET_LATE); return;
  case ACT_HIT:
  case ACT_MISS: apply_hit(arena, index, &bullet, o); break;
  case ACT_TIMER:
  case ACT_POSTPONE:
    arena->bullets.timers[index].alarm = o->action == ACT_TIMER ? INFINITY : floor(o->time) + 1;
    bullet.tally->event_time = o->time;
    break;
  default: {
    double last_start = bullet.leg->start;
    Quarry quarry;
    Motion scratch;
    if (o->action == ACT_BOUNCE && reaches_lock(arena, index, o->slot)) drop_lock(arena, index);
    follow_outcome(&bullet, o, quarry_of(arena, index, &quarry, &scratch));
    for (uint32_t i = 0; i < o->support_count; i++)
      target_set(&arena->targets.items[o->supports[i]], TARGET_SUPPORTS);
    plan_note_new_leg(arena, index, last_start);
  }
  }
  flight_count_event(&bullet, events, o->counts);
}
