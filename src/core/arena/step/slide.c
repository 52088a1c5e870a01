#include "slide.h"

// A speed that the forces could take away in this many seconds is none.
#define CREEP_SECONDS 1e-4

#define LONGEST_SLIDE 1

// A leg ends before the direction of the slide has turned this many radians.
#define SLIDE_RADIANS 0.1

// A ball that would have to squirt out this many times as fast as it is pushed is crushed instead.
#define FASTEST_SQUIRT 50

typedef struct {
  const Contact *items[MAX_HALFSPACES];
  uint32_t count;
} Touching;

// Of the surfaces that bear on the bullet.
typedef struct {
  const Kind *kind;
  Halfspace cone[MAX_HALFSPACES]; // the accelerations that they allow
  uint32_t count;
  Vec3 velocity; // of the one that bears the most
} Bearing;

static Touching touching_contacts(const Contacts *contacts, double margin) {
  Touching touching;
  touching.count = 0;
  for (const Contact *c = contacts->items;
       c < contacts->items + contacts->count && touching.count < MAX_HALFSPACES; c++)
    if (c->gap <= greater(c->touching_gap, margin + hop_height(c->pull)))
      touching.items[touching.count++] = c;
  return touching;
}

// Puts the bullet exactly on one surface, and into none. One that began deep in a surface stays so.
static Vec3 seated(const Contacts *contacts, const Contact *seat, Vec3 position) {
  Halfspace room[MAX_HALFSPACES];
  uint32_t count = 0;
  for (const Contact *c = contacts->items; c < contacts->items + contacts->count; c++) {
    if (c->gap > 16 * (fabs(seat->gap) + seat->touching_gap)) continue;
    if (count == MAX_HALFSPACES) return position;
    room[count++] = (Halfspace){c->normal, c->gap < -c->touching_gap ? 0 : -c->gap};
  }
  double gap = seat->gap < -seat->touching_gap ? 0 : seat->gap;
  Projection move;
  bool fits = project_on_halfspaces(room, count, vec3_mul(seat->normal, -gap), &move);
  return fits && vec3_extent(move.allowed) <= 16 * (fabs(gap) + seat->touching_gap)
             ? vec3_add(position, move.allowed)
             : position;
}

// Stops the bullet dead against each surface. False if they leave it no velocity at all.
static bool absorb(const Touching *touching, double creep, Vec3 velocity, Projection *out) {
  Halfspace allowed[MAX_HALFSPACES];
  for (uint32_t i = 0; i < touching->count; i++) {
    const Contact *c = touching->items[i];
    allowed[i] = (Halfspace){c->normal, vec3_dot(c->normal, c->velocity)};
    double rate = contact_rate(c, velocity);
    if (rate > 0 && rate <= creep) velocity = vec3_add_scaled(velocity, c->normal, -rate);
  }
  return project_on_halfspaces(allowed, touching->count, velocity, out);
}

INLINE Vec3 shortened(Vec3 v, double by) {
  double length = vec3_length(v);
  return length > by ? vec3_mul(v, 1 - by / length) : VEC3_ZERO;
}

// The acceleration at a velocity along the surfaces. Also gives the strength of the friction.
static Vec3 sliding_acceleration(const Bearing *bearing, Vec3 slip, double *friction) {
  Vec3 velocity = vec3_add(bearing->velocity, slip),
       free = forces_acceleration(bearing->kind, velocity);
  Projection along, with_friction;
  project_on_halfspaces(bearing->cone, bearing->count, free, &along);
  *friction = bearing->kind->slide_friction * along.push;
  if (vec3_is_zero(slip))
    return shortened(along.allowed,
                     *friction + BALANCE_TOLERANCE * (vec3_extent(free) + *friction));
  Vec3 slowed = vec3_add_scaled(along.allowed, vec3_direction(slip), -*friction);
  project_on_halfspaces(bearing->cone, bearing->count, slowed, &with_friction);
  return forces_within_limits(bearing->kind, velocity, with_friction.allowed);
}

static double longest_slide(const Bullet *bullet, const Touching *on, Vec3 velocity,
                            Vec3 acceleration) {
  double seconds = leg_has(bullet->leg, BULLET_LOCKED) ? 4 * SLIDE_TICK : LONGEST_SLIDE;
  if (bullet->kind->forcing > 0)
    seconds = lesser(seconds, SLIDE_RADIANS / 2 / bullet->kind->forcing);
  if (bullet->kind->has_speed_limits) seconds = lesser(seconds, 4 * SLIDE_TICK);
  for (uint32_t i = 0; i < on->count; i++) {
    const Contact *c = on->items[i];
    double to_edge = c->room == INFINITY ? INFINITY
                                         : time_to_close(c->room + TINY_LENGTH,
                                                         -vec3_distance(velocity, c->velocity),
                                                         -vec3_length(acceleration));
    seconds = lesser(seconds, c->pull > 0
                                  ? SLIDE_TICK
                                  : greater(to_edge, c->room > 0 ? SHORTEST_HOP / 4 : SLIDE_TICK));
    seconds = lesser(seconds, c->steady > 0 ? c->steady : INFINITY);
  }
  return seconds;
}

// Gives the outcome the parabola that it slides along. It is right at its middle.
static void plan_slide(const Bullet *bullet, const Touching *on, const Bearing *bearing, Vec3 slip,
                       Outcome *o) {
  double friction, speed = vec3_length(slip);
  o->acceleration = sliding_acceleration(bearing, slip, &friction);
  o->duration = longest_slide(bullet, on, o->state.velocity, o->acceleration);
  if (speed == 0) return;
  double turning = vec3_length(vec3_cross(o->acceleration, slip)) / (speed * speed);
  if (friction > 0 || bearing->kind->is_driven) {
    double slowing = -vec3_dot(o->acceleration, slip) / speed;
    o->duration =
        lesser(o->duration,
               greater(lesser(SLIDE_RADIANS / turning, slowing > 0 ? speed / slowing : INFINITY),
                       CREEP_SECONDS));
    o->acceleration = sliding_acceleration(
        bearing, vec3_add_scaled(slip, o->acceleration, o->duration / 2), &friction);
  }
}

// The surfaces that the bullet is not leaving.
static Touching bearing_on(const Touching *touching, Vec3 velocity, Vec3 free, double creep,
                           Bearing *bearing) {
  Touching on;
  double most = -INFINITY;
  on.count = 0;
  bearing->velocity = VEC3_ZERO;
  for (uint32_t i = 0; i < touching->count; i++) {
    const Contact *c = touching->items[i];
    if (contact_rate(c, velocity) > creep + c->pull * SLIDE_TICK) continue;
    bearing->cone[on.count] = (Halfspace){c->normal, 0};
    on.items[on.count++] = c;
    double load = -vec3_dot(c->normal, free);
    if (load > most) bearing->velocity = c->velocity;
    most = greater(most, load);
  }
  bearing->count = on.count;
  return on;
}

static bool all_still(const Touching *touching) {
  for (uint32_t i = 0; i < touching->count; i++)
    if (!contact_is_still(touching->items[i])) return false;
  return true;
}

void slide(const Bullet *bullet, const Contacts *contacts, Outcome *o) {
  const Kind *kind = bullet->kind;
  Vec3 free = forces_acceleration(kind, o->state.velocity);
  double strength = vec3_length(free),
         creep = strength * CREEP_SECONDS + 8 * parallel_slack(o->state.velocity);
  Touching touching = touching_contacts(contacts, hop_height(strength));
  Projection absorbed;
  if (!absorb(&touching, creep, o->state.velocity, &absorbed)) {
    absorbed.allowed = VEC3_ZERO;
    if (!all_still(&touching)) {
      outcome_end(o, END_CRUSHED);
      return;
    }
  }
  Bearing bearing;
  bearing.kind = kind;
  Touching on = bearing_on(&touching, absorbed.allowed, free, creep, &bearing);
  Vec3 slip =
      shortened(vec3_sub(absorbed.allowed, bearing.velocity), kind->slide_friction * absorbed.push);
  double friction = 0;
  if (on.count > 0) {
    o->state.position = seated(contacts, on.items[0], o->state.position);
    sliding_acceleration(&bearing, slip, &friction);
  }
  // Even with no friction, a corner holds what only rounding has set going.
  double held = friction * CREEP_SECONDS + BALANCE_TOLERANCE * strength * LONGEST_SLIDE;
  if (vec3_length(slip) <= held + 8 * parallel_slack(o->state.velocity)) slip = VEC3_ZERO;
  // Friction with one surface must not take the bullet into another.
  absorb(&touching, 0, vec3_add(bearing.velocity, slip), &absorbed);
  o->state.velocity = kind_limit_velocity(kind, absorbed.allowed);
  o->state.heading = VEC3_ZERO;
  plan_slide(bullet, &on, &bearing,
             vec3_is_zero(slip) ? slip : vec3_sub(o->state.velocity, bearing.velocity), o);

  for (uint32_t i = 0; i < on.count; i++) {
    const Contact *c = on.items[i];
    if (c->slot != NONE) o->supports[o->support_count++] = c->slot;
    // A surface that may speed up towards the bullet needs a start, or it would meet it again at
    // once.
    double lack = c->pull * SLIDE_TICK / 2 - contact_rate(c, o->state.velocity);
    if (c->pull > 0 && lack > 0)
      o->state.velocity = vec3_add_scaled(o->state.velocity, c->normal, lack);
  }
  // A turning surface's pull grows with the bullet's own speed, so those starts can feed each
  // other.
  o->state.velocity = vec3_clamp_length(o->state.velocity, kind->top_speed);
  if (vec3_is_zero(o->state.velocity) && vec3_is_zero(o->acceleration) && all_still(&on))
    o->action = leg_has(bullet->leg, BULLET_RESTING) ? ACT_STAY : ACT_REST;
  else
    o->action = on.count > 0 && (kind_curves(kind) || leg_has(bullet->leg, BULLET_LOCKED))
                    ? ACT_SLIDE
                    : ACT_HOP;
  if (contacts->has_seam) o->grace = contacts_grace(contacts, o->state.velocity, o->acceleration);
}

bool is_crushed(const Contacts *contacts, Vec3 pushing_velocity, double seconds) {
  Halfspace allowed[MAX_HALFSPACES];
  uint32_t count = 0;
  double push = vec3_length(pushing_velocity), fastest = push;
  for (const Contact *c = contacts->items;
       c < contacts->items + contacts->count && count < MAX_HALFSPACES; c++) {
    if (c->gap > push * seconds + c->touching_gap) continue;
    allowed[count++] =
        (Halfspace){c->normal, vec3_dot(c->normal, c->velocity) - greater(c->gap, 0) / seconds};
    fastest = greater(fastest, vec3_length(c->velocity));
  }
  Projection escape;
  return !project_on_halfspaces(allowed, count, pushing_velocity, &escape) ||
         vec3_length(escape.allowed) > FASTEST_SQUIRT * fastest;
}
