// The calls that fire, read and change bullets.
#include "step/changes.h"
#include "step/plans.h"

Room arena_room_for_kind(const Arena *arena, uint32_t kind) {
  const Kind *k = &arena->kinds.items[kind];
  return (kind_curves(k) ? 1U << STORE_CURVES : 0) |
         (k->options.timer < INFINITY ? 1U << STORE_TIMERS : 0);
}

static bool hit_alike(const Kind *a, const Kind *b) {
  return a->options.radius == b->options.radius && a->options.mask == b->options.mask;
}

Room arena_room_to_set_kind(const Arena *arena, Id id, uint32_t kind) {
  uint32_t index = bullets_find(&arena->bullets, id);
  if (index == NONE) return 0;
  bool jumps = !hit_alike(arena_bullet(arena, index).kind, &arena->kinds.items[kind]);
  return arena_room_for_kind(arena, kind) | ROOM_TO_TIME | (jumps ? (Room)ROOM_TO_JUMP_BULLET : 0);
}

bool arena_kind_hears(const Arena *arena, uint32_t kind, EventType type) {
  return kind_hears(&arena->kinds.items[kind], type);
}

static void start_timers(Arena *arena, uint32_t index, double time) {
  Bullet bullet = arena_bullet(arena, index);
  arena->bullets.timers[index] =
      (Timers){time + bullet.kind->options.lifetime, time + bullet.kind->options.timer};
  leg_set(bullet.leg, BULLET_TIMED);
}

Id arena_fire(Arena *arena, uint32_t kind, Vec3 position, Vec3 velocity, Ref data, double time) {
  Bullets *bullets = &arena->bullets;
  const KindOptions *options = &arena->kinds.items[kind].options;
  ASSERT(bullets->used < arena->storage.capacity[STORE_BULLETS] && time <= arena->clock.time);
  uint32_t index = bullets->used++;
  bool is_late = time < arena->clock.time;
  uint16_t flags = (uint16_t)(BULLET_NEWBORN | BULLET_UNSEEN | (is_late ? BULLET_LATE : 0));
  bullets->legs[index] = (Leg){VEC3_ZERO, time, VEC3_ZERO, (uint16_t)kind, flags, 0, 0, 0};
  bullets->tallies[index] = (Tally){time, 0, options->max_bounces, options->pierce, data};
  bullets->born[index] = time;
  bullets->due[index] = INFINITY;

  bullets->live++;
  bullets->listening += options->handlers != 0;
  Bullet bullet = arena_bullet(arena, index);
  FlightState state = {flat_point(arena, position), flat_vector(arena, velocity), VEC3_ZERO};
  flight_begin(&bullet, time, &state, NULL);
  if (options->timer < INFINITY) start_timers(arena, index, time);
  if (is_late) arena->stepper.late_from = lesser(arena->stepper.late_from, time);
  plan_later(arena, index);
  return bullets->ids[index] = arena->next_id++;
}

INLINE void view_bullet(const Arena *arena, uint32_t index, BulletView *view) {
  Bullet bullet = arena_bullet(arena, index);
  double time = arena_bullet_time(arena, index);
  FlightState state = flight_read(&bullet, time - bullet.leg->start);
  *view = (BulletView){arena->bullets.ids[index],
                       bullet.leg->kind,
                       bullet.tally->data,
                       time,
                       state.position,
                       state.velocity};
}

bool arena_view_bullet(const Arena *arena, Id id, BulletView *view) {
  uint32_t index = bullets_find(&arena->bullets, id);
  if (index != NONE) view_bullet(arena, index, view);
  return index != NONE;
}

// Bullets lie in order of id, so the last id is all that it takes to go on after any change.
bool arena_next_bullet(const Arena *arena, BulletCursor *cursor, BulletView *view) {
  const Bullets *bullets = &arena->bullets;
  uint32_t index = cursor->index;
  index = index < bullets->used && bullets->ids[index] == cursor->last
              ? index + 1
              : first_id_from(bullets->ids, bullets->used, cursor->last + 1);
  while (index < bullets->used && leg_has(&bullets->legs[index], BULLET_GONE)) index++;
  if (index == bullets->used) return false;
  *cursor = (BulletCursor){bullets->ids[index], index};
  view_bullet(arena, index, view);
  return true;
}

// Remembers how the bullet was, so that it hits only the targets that it was not already inside.
static void note_jump(Arena *arena, uint32_t index, double time) {
  Bullet bullet = arena_bullet(arena, index);
  Leg *leg = bullet.leg;
  if (!leg_has(leg, BULLET_UNSEEN)) {
    Former *former = &arena->bullets.formers[index];
    uint32_t serial = bullet.tally->event_time == time ? bullet.tally->hit_serial : 0;
    if (leg_has(leg, BULLET_JUMPED) && former->hit_serial > serial) serial = former->hit_serial;
    *former = (Former){leg->origin, leg->kind, serial};
    leg_clear(leg, BULLET_ARRIVAL_FLAGS);
    leg_set(leg, BULLET_JUMPED | BULLET_UNSEEN);
  }
  bullet.tally->event_time = time;
  bullet.tally->hit_serial = 0;
}

bool arena_set_bullet_position(Arena *arena, Id id, Vec3 position) {
  uint32_t index = bullets_find(&arena->bullets, id);
  if (index == NONE) return false;
  double time = arena_bullet_time(arena, index);
  restart_leg(arena, index, time);
  note_jump(arena, index, time);
  Bullet bullet = arena_bullet(arena, index);
  FlightState state = flight_state(&bullet, 0);
  state.position = flat_point(arena, position);
  leg_clear(bullet.leg, BULLET_GROUNDED);
  bullet.leg->stalls = 0;
  relaunch(arena, index, time, &state);
  return true;
}

bool arena_set_bullet_velocity(Arena *arena, Id id, Vec3 velocity) {
  uint32_t index = bullets_find(&arena->bullets, id);
  if (index == NONE) return false;
  Bullet bullet = arena_bullet(arena, index);
  double time = arena_bullet_time(arena, index), after = time - bullet.leg->start;
  velocity = flat_vector(arena, velocity);
  FlightState state =
      vec3_is_zero(velocity) ? flight_state(&bullet, after) : flight_read(&bullet, after);
  state.heading = vec3_is_zero(velocity) && bullet.heading
                      ? course_of(state.velocity, state.heading).heading
                      : VEC3_ZERO;
  state.velocity = velocity;
  leg_clear(bullet.leg, BULLET_GROUNDED);
  relaunch(arena, index, time, &state);
  return true;
}

bool arena_set_kind(Arena *arena, Id id, uint32_t kind) {
  Bullets *bullets = &arena->bullets;
  uint32_t index = bullets_find(bullets, id);
  if (index == NONE) return false;
  double time = arena_bullet_time(arena, index);
  Bullet bullet = arena_bullet(arena, index);
  const Kind *next = &arena->kinds.items[kind];
  bool rests = leg_has(bullet.leg, BULLET_RESTING);
  FlightState state = flight_state(&bullet, time - bullet.leg->start);
  restart_leg(arena, index, time);
  if (!hit_alike(bullet.kind, next)) note_jump(arena, index, time);
  bullets->listening +=
      (uint32_t)(next->options.handlers != 0) - (bullet.kind->options.handlers != 0);
  bullet.leg->kind = (uint16_t)kind;
  bullet.tally->bounces_left = next->options.max_bounces;
  bullet.tally->pierce_left = next->options.pierce;
  start_timers(arena, index, time);
  bool sets_off = !vec3_is_zero(state.heading) &&
                  (next->options.min_speed > 0 || next->options.acceleration > 0);
  if (rests && !sets_off) {
    leg_set(bullet.leg, BULLET_UNSETTLED);
    plan_later(arena, index);
  } else {
    relaunch(arena, index, time, &state);
  }
  if (arena->verdict.bullet == id) arena_refuse_hit(arena); // its pierce counts from now
  return true;
}

bool arena_set_timer(Arena *arena, Id id, double seconds) {
  uint32_t index = bullets_find(&arena->bullets, id);
  if (index == NONE) return false;
  Bullet bullet = arena_bullet(arena, index);
  double expiry = bullets_timers(&arena->bullets, index, bullet.kind).expiry;
  arena->bullets.timers[index] = (Timers){expiry, arena_bullet_time(arena, index) + seconds};
  leg_set(bullet.leg, BULLET_TIMED);
  plan_later(arena, index);
  return true;
}

bool arena_remove_bullet(Arena *arena, Id id) {
  uint32_t index = bullets_find(&arena->bullets, id);
  if (index != NONE) remove_bullet(arena, index);
  return index != NONE;
}

static bool touches_any_target(Arena *arena, const Bullet *bullet) {
  refresh_index(arena);
  Vec3 position = bullet->leg->origin;
  double radius =
      bullet->kind->options.radius + SKINS_OF_HYSTERESIS * contact_skin(vec3_extent(position));
  Chord ball = chord_now(arena, position, VEC3_ZERO, radius);
  Sweep sweep;
  index_sweep(&arena->index, &arena->targets, SOFT_GROUPS, &ball, &sweep);
  for (uint32_t slot, part; (slot = sweep_next(&sweep)) != NONE;) {
    const Target *target = &arena->targets.items[slot];
    Pose pose = motion_at(&target->motion, bullet->leg->start, true).pose;
    if (shape_proximity(&target->shape, &pose, arena->space.flat, position, &part).distance <=
        radius)
      return true;
  }
  return false;
}

bool arena_lock(Arena *arena, Id id, Id target) {
  Bullets *bullets = &arena->bullets;
  uint32_t index = bullets_find(bullets, id), slot = targets_find(&arena->targets, target);
  if (index == NONE || (target && slot == NONE)) return false;
  Bullet bullet = arena_bullet(arena, index);
  bool was_locked = leg_has(bullet.leg, BULLET_LOCKED);
  if (target == (was_locked ? bullets->locks[index].target : 0)) return true;
  double time = arena_bullet_time(arena, index);
  restart_unlocked(arena, index, time);
  // A bullet that is clear of everything has not hit whatever it is later found inside.
  if (!was_locked && leg_has(bullet.leg, BULLET_HAS_HIT) && bullet.tally->event_time < time &&
      !touches_any_target(arena, &bullet))
    leg_clear(bullet.leg, BULLET_HAS_HIT);
  if (!target) return true;
  bullets->locks[index].target = target;
  bullets_link_lock(bullets, index, &arena->targets.items[slot].first_locked);
  leg_set(bullet.leg,
          leg_has(bullet.leg, BULLET_HAS_HIT) ? BULLET_LOCKED : BULLET_LOCKED | BULLET_SWITCHED);
  restart_leg(arena, index, time);
  return true;
}

const Packed *arena_pack(Arena *arena) {
  tidy_bullets(arena, 2);
  bullets_pack(&arena->bullets, arena->clock.time, arena->packed);
  return arena->packed;
}
