#include "bounce.h"

#include "../../geometry/impact.h"
#include "slide.h"

// After this many stalls, a bullet that forces act on slides, and so may yet get free.
enum { STALLS_BEFORE_SLIDING = 400 };

// A slide has no speed across its surface, so a leg of one that is this short counts as a stall.
#define STALL_SECONDS 1e-6

// A squeeze is a crush once it would be complete within this time, or this share of the radius.
#define CRUSH_SECONDS 0.02
#define CRUSH_SHARE 0.1

// A bullet that can turn at once flies clear of a surface for this long before it does.
#define RECOIL_SECONDS (1.0 / 64)

static Probe probe_at(const Bullet *bullet, const Outcome *o) {
  const Kind *kind = bullet->kind;
  double strength =
      kind_curves(kind) ? vec3_length(forces_acceleration(kind, o->state.velocity)) : 0;
  return (Probe){o->state.position,    o->state.velocity, kind->options.radius, o->time, 0,
                 hop_height(strength), kind->options.mask};
}

static Vec3 rebound_velocity(const Kind *kind, const Contact *c, Vec3 velocity) {
  const KindOptions *options = &kind->options;
  Vec3 relative = vec3_sub(velocity, c->velocity),
       away = vec3_bounce(relative, c->normal, options->bounciness);
  if (options->friction >= 0) {
    double impact = -vec3_dot(relative, c->normal);
    Vec3 along = vec3_add_scaled(relative, c->normal, impact);
    double speed = vec3_length(along),
           lost = options->friction * (1 + options->bounciness) * impact;
    away = vec3_add_scaled(vec3_mul(along, speed > lost ? 1 - lost / speed : 0), c->normal,
                           options->bounciness * impact);
  }
  if (!vec3_is_zero(c->velocity)) away = vec3_add(away, c->velocity);
  if (options->min_speed > 0 && vec3_is_zero(away)) away = vec3_reflect(relative, c->normal);
  return kind->has_speed_limits || !vec3_is_zero(c->velocity) ? kind_limit_velocity(kind, away)
                                                              : away;
}

// Whether the hop that would follow is too short to be a bounce.
static bool is_gentle(const Bullet *bullet, const Contact *c, const Outcome *o) {
  const Leg *leg = bullet->leg;
  bool is_free = leg_has(leg, BULLET_CURVED) && !leg_has(leg, BULLET_SLIDING);
  if (!is_free && !kind_curves(bullet->kind) && c->pull == 0) return false;
  Trajectory t = leg_trajectory(leg, bullet->curve);
  Vec3 free = is_free ? trajectory_acceleration(&t, o->time - leg->start)
                      : forces_acceleration(bullet->kind, o->state.velocity);
  double slowest_bounce = (greater(-rate_along(c->normal, free), 0) + c->pull) * SHORTEST_HOP / 2;
  if (leg_has(leg, BULLET_GROUNDED))
    slowest_bounce = 2 * (vec3_length(free) + c->pull) * SLIDE_TICK;
  if (leg->stalls >= STALLS_BEFORE_SLIDING && kind_curves(bullet->kind)) return true;
  return slowest_bounce > 0 && -contact_rate(c, o->state.velocity) < slowest_bounce;
}

static void bounce(const Bullet *bullet, const Contact *c, Outcome *o) {
  if (contact_rate(c, o->state.velocity) >= 0)
    return; // only the cubic was heading in, and not the flight
  o->wall = c->wall;
  o->slot = c->slot;
  o->part = c->part;
  o->normal = c->normal;
  o->state.heading = VEC3_ZERO;
  if (bullet->tally->bounces_left == 0) {
    outcome_end(o, END_BOUNCES);
    return;
  }
  o->action = ACT_BOUNCE;
  o->state.velocity = rebound_velocity(bullet->kind, c, o->state.velocity);
}

void meet_wall(const Arena *arena, Sight sight, const Bullet *bullet, uint32_t index, double time,
               Outcome *o) {
  const Wall *wall = &arena->walls.items[index];
  Ball ball = bullet_ball(bullet);
  // Solved again, because `time` was rounded to the clock, which gets coarser as it runs.
  double start = start_for_walls(sight, ball.start);
  double after =
      wall_time(wall, ball.trajectory, start, ball.duration, ball.radius, wall_allowance(bullet));
  Vec3 first = trajectory_position(&ball.trajectory, greater(wall->added - start, 0));
  outcome_begin(o, ACT_FLY_ON, time, flight_state(bullet, after));
  o->counts = true;
  o->state.position = position_at_wall(wall, &ball.trajectory, after, ball.radius,
                                       plane_gap(&wall->plane, first, ball.radius) > 0);
  Contact contact = wall_contact(arena, index, o->state.position, ball.radius);
  Vec3 velocity = o->state.velocity;
  if (is_gentle(bullet, &contact, o)) {
    Contacts contacts;
    Probe probe = probe_at(bullet, o);
    find_contacts(arena, sight, &probe, &contacts);
    slide(bullet, &contacts, o);
  } else {
    bounce(bullet, &contact, o);
  }
  o->stalled = o->action == ACT_BOUNCE ? is_stall(-contact_rate(&contact, velocity) * after,
                                                  o->state.position, ball.radius)
                                       : after < STALL_SECONDS;
}

// The nearest solid that the bullet is moving into, or is about to.
static const Contact *pressed_contact(const Contacts *contacts, Vec3 velocity, Vec3 acceleration) {
  for (const Contact *c = contacts->items; c < contacts->items + contacts->count; c++) {
    if (c->slot == NONE || c->gap > c->touching_gap) continue;
    double rate = contact_rate(c, velocity), pull = rate_along(c->normal, acceleration);
    if (rate < 0 || rate < -pull * SHORTEST_HOP / 2) return c;
  }
  return NULL;
}

static bool crushes(const Arena *arena, Sight sight, const Bullet *bullet, const Contact *c,
                    Probe probe) {
  double push = rate_along(c->normal, c->velocity);
  if (push <= 0) return false;
  if (bullet->leg->stalls + 1 >= MAX_STALLS || flight_events(bullet, probe.time) >= MAX_EVENTS)
    return true;
  double seconds = lesser(greater(CRUSH_SECONDS, CRUSH_SHARE * probe.radius / push), c->steady);
  if (seconds <= 0) return false;
  Contacts contacts;
  probe.margin = push * seconds;
  find_contacts(arena, sight, &probe, &contacts);
  // It is not crushed between surfaces that it would be clear of by then.
  for (const Contact *near = contacts.items; near < contacts.items + contacts.count; near++) {
    double slip = vec3_length(vec3_cross(vec3_sub(probe.velocity, near->velocity), near->normal));
    if (slip > 0)
      seconds =
          lesser(seconds, (near->room + CRUSH_SHARE * probe.radius + near->touching_gap) / slip);
  }
  return is_crushed(&contacts, vec3_mul(c->normal, push), seconds);
}

void meet_solid(const Arena *arena, Sight sight, const Bullet *bullet, uint32_t slot, double begin,
                double time, Outcome *o) {
  Ball ball = bullet_ball(bullet);
  Motion scratch;
  Search search = {begin, time, time + tie_span(time)};
  Impact impact =
      cast_impact(&ball, &arena->targets.items[slot].shape,
                  seen_motion(arena, sight, slot, &scratch), &search, leg_grace(bullet->leg));
  ASSERT(impact.time <= time);
  if (impact.time != time)
    impact = (Impact){time, 0, 0, trajectory_position(&ball.trajectory, time - ball.start)};
  double after = (time - ball.start) + impact.residual;
  outcome_begin(o, ACT_FLY_ON, time, flight_state(bullet, after));
  o->counts = true;
  o->stalled = after < STALL_SECONDS;

  // The surfaces are found from the side that the bullet is sure to be on, and then it is moved up
  // to them.
  Contacts contacts;
  Probe probe = probe_at(bullet, o);
  probe.position = impact.position;
  probe.velocity = trajectory_velocity(&ball.trajectory, after);
  probe.residual = impact.residual - impact.lead;
  find_contacts(arena, sight, &probe, &contacts);
  o->state.position = vec3_add_scaled(impact.position, probe.velocity, impact.lead);
  for (Contact *c = contacts.items; c < contacts.items + contacts.count; c++)
    c->gap += contact_rate(c, probe.velocity) * impact.lead;

  Vec3 acceleration = trajectory_acceleration(&ball.trajectory, after);
  const Contact *c = pressed_contact(&contacts, probe.velocity, acceleration);
  if (!c && !leg_has(bullet->leg, BULLET_SLIDING)) {
    o->grace = contacts_grace(&contacts, o->state.velocity, acceleration);
    o->stalled = after == 0 && bullet->leg->stalls > 0;
  } else if (c && crushes(arena, sight, bullet, c, probe)) {
    outcome_end(o, END_CRUSHED);
    o->slot = c->slot;
    o->part = c->part;
    o->normal = c->normal;
  } else if (!c || is_gentle(bullet, c, o)) {
    contacts.has_seam |= !c;
    slide(bullet, &contacts, o);
  } else {
    if (c->gap >= -c->touching_gap)
      o->state.position = vec3_add_scaled(o->state.position, c->normal, -c->gap);
    o->state.position = vec3_add_scaled(o->state.position, c->velocity, -impact.residual);
    bounce(bullet, c, o);
    if (o->action == ACT_BOUNCE)
      o->stalled =
          is_stall(-contact_rate(c, probe.velocity) * after, o->state.position, ball.radius);
  }
}

void settle(const Arena *arena, Sight sight, const Bullet *bullet, Outcome *o) {
  Contacts contacts;
  Probe probe = probe_at(bullet, o);
  find_contacts(arena, sight, &probe, &contacts);
  // A surface that has started towards the bullet bounces it, which its next leg finds.
  for (const Contact *c = contacts.items; c < contacts.items + contacts.count; c++)
    if (c->gap <= c->touching_gap && contact_rate(c, o->state.velocity) < 0 &&
        !is_gentle(bullet, c, o)) {
      o->action = ACT_HOP;
      return;
    }
  slide(bullet, &contacts, o);
}

static void fly_off(const Bullet *bullet, const Outcome *o, const Quarry *quarry) {
  bool recoils =
      quarry && o->action != ACT_FLY_ON && bullet->kind->options.turn_rate * RECOIL_SECONDS > 45;
  flight_begin(bullet, o->time, &o->state, recoils ? NULL : quarry);
  if (!recoils) return;
  if (!leg_has(bullet->leg, BULLET_CURVED)) flight_bend(bullet, VEC3_ZERO, INFINITY);
  bullet->curve->duration = (float)lesser(bullet->curve->duration, RECOIL_SECONDS);
}

void follow_outcome(const Bullet *bullet, const Outcome *o, const Quarry *quarry) {
  Leg *leg = bullet->leg;
  switch (o->action) {
  case ACT_SLIDE:
    flight_place(bullet, o->time, o->state.position, o->state.velocity);
    flight_bend(bullet, o->acceleration, greater(o->duration, tie_span(o->time)));
    leg_set(leg, BULLET_SLIDING | BULLET_GROUNDED);
    break;
  case ACT_REST:
  case ACT_STAY: flight_rest(bullet, o->time, o->state.position); break;
  default: fly_off(bullet, o, quarry);
  }
  if (o->action == ACT_HOP) leg_set(leg, BULLET_GROUNDED);
  if (o->action == ACT_BOUNCE) {
    leg_clear(leg, BULLET_GROUNDED);
    if (bullet->tally->bounces_left != UNLIMITED) bullet->tally->bounces_left--;
    if (vec3_is_zero(leg->velocity) && !bullet->kind->falls) leg_set(leg, BULLET_UNSETTLED);
  }
  if (o->counts || leg_has(leg, BULLET_SLIDING))
    leg->stalls = o->stalled && leg->stalls < MAX_STALLS ? (leg->stalls + 1U) & 0x1FF : 0;
  if (o->grace > 0) {
    int exponent;
    (void)frexp(lesser(o->grace, 1), &exponent);
    leg->grace = (unsigned)clamp(2 - exponent, 1, 63) & 0x3F;
  }
}
