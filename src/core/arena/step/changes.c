#include "changes.h"

#include "../../geometry/impact.h"
#include "nearby.h"
#include "plans.h"
#include "slide.h"

const Quarry *quarry_of(const Arena *arena, uint32_t index, Quarry *quarry, Motion *scratch) {
  if (!leg_has(&arena->bullets.legs[index], BULLET_LOCKED)) return NULL;
  uint32_t slot = targets_find(&arena->targets, arena->bullets.locks[index].target);
  ASSERT(slot != NONE);
  const Target *target = &arena->targets.items[slot];
  const Motion *motion = seen_motion(
      arena, target_has(target, TARGET_MOVED) ? SIGHT_FROZEN : SIGHT_FLIGHT, slot, scratch);
  *quarry = (Quarry){&target->shape, motion, target_has(target, TARGET_SCRIPTED | TARGET_MOVED)};
  return quarry;
}

void relaunch(Arena *arena, uint32_t index, double time, const FlightState *state) {
  Bullet bullet = arena_bullet(arena, index);
  double last_start = bullet.leg->start;
  if (time > last_start || leg_has(bullet.leg, BULLET_RESTING)) bullet.leg->stalls = 0;
  Quarry quarry;
  Motion scratch;
  flight_begin(&bullet, time, state, quarry_of(arena, index, &quarry, &scratch));
  plan_note_turn(arena, index, last_start);
  plan_later(arena, index);
}

static void restart(Arena *arena, uint32_t index, double time, bool unlock) {
  Bullet bullet = arena_bullet(arena, index);
  FlightState state = flight_state(&bullet, time - bullet.leg->start);
  if (unlock) drop_lock(arena, index); // only now, since the lock decides how it was going
  int kept = bullet.leg->flags & (BULLET_RESTING | BULLET_UNSETTLED);
  if (kept & BULLET_RESTING) kept |= bullet.leg->flags & BULLET_STOPPED;
  Agenda *agenda = agendas_find(&arena->stepper.agendas, index);
  if (agenda) agenda->epoch = 0; // what it can hit may have changed
  if (kept & BULLET_RESTING) {
    flight_place(&bullet, time, state.position, VEC3_ZERO);
    plan_later(arena, index);
  } else {
    relaunch(arena, index, time, &state);
  }
  leg_set(bullet.leg, kept);
}

void restart_leg(Arena *arena, uint32_t index, double time) { restart(arena, index, time, false); }

void restart_unlocked(Arena *arena, uint32_t index, double time) {
  restart(arena, index, time, true);
}

void drop_lock(Arena *arena, uint32_t index) {
  Leg *leg = &arena->bullets.legs[index];
  if (!leg_has(leg, BULLET_LOCKED)) return;
  uint32_t slot = targets_find(&arena->targets, arena->bullets.locks[index].target);
  bullets_unlink_lock(&arena->bullets, index, &arena->targets.items[slot].first_locked);
  leg_clear(leg, BULLET_LOCKED | BULLET_SWITCHED);
}

void remove_bullet(Arena *arena, uint32_t index) {
  Bullets *bullets = &arena->bullets;
  drop_lock(arena, index);
  arena_release(arena, &bullets->tallies[index].data);
  bullets->listening -= arena->kinds.items[bullets->legs[index].kind].options.handlers != 0;
  bullets->legs[index].flags = BULLET_GONE;
  bullets->due[index] = INFINITY;
  bullets->clearances[index] = INFINITY;
  bullets_note_change(bullets, index, arena->clock.time);
  bullets->live--;
  if (index == bullets->first_live)
    while (bullets->first_live < bullets->used &&
           leg_has(&bullets->legs[bullets->first_live], BULLET_GONE))
      bullets->first_live++;
}

void notify_locked(Arena *arena, uint32_t slot, bool unlock) {
  for (uint32_t index = arena->targets.items[slot].first_locked, next; index != NONE;
       index = next) {
    next = arena->bullets.locks[index].next;
    restart(arena, index, arena_bullet_time(arena, index), unlock);
  }
}

typedef struct {
  const Target *target;
  Pose pose;
} Support;

static void unsettle(Arena *arena, uint32_t index, void *context) {
  const Support *support = (const Support *)context;
  Bullet bullet = arena_bullet(arena, index);
  if (!leg_has(bullet.leg, BULLET_RESTING | BULLET_SLIDING) ||
      leg_has(bullet.leg, BULLET_UNSETTLED))
    return;
  Vec3 position =
      flight_read(&bullet, arena_bullet_time(arena, index) - bullet.leg->start).position;
  const Shape *shape = &support->target->shape;
  double radius = bullet.kind->options.radius,
         margin = lesser(hop_height(vec3_length(bullet.kind->gravity)), shape->bounding_radius);
  uint32_t part;
  double gap =
      shape_proximity(shape, &support->pose, arena->space.flat, position, &part).distance - radius;
  Collider collider = shape_collider(shape, part, &support->pose, arena->space.flat);
  if (gap > 4 * collider_seam(&collider) + margin) return;
  leg_set(bullet.leg, BULLET_UNSETTLED);
  plan_later(arena, index);
}

void disturb_support(Arena *arena, uint32_t slot) {
  Target *target = &arena->targets.items[slot];
  if (!target_has(target, TARGET_SUPPORTS)) return;
  target_clear(target, TARGET_SUPPORTS);
  Support support = {target, motion_at(&target->motion, arena->clock.time, true).pose};
  double reach =
      2.1 * target->shape.bounding_radius + 512 * contact_skin(vec3_extent(support.pose.position));
  nearby_visit(arena, box_around(support.pose.position, vec3_all(reach)), unsettle, &support);
}

void link_locks(Arena *arena) {
  Bullets *bullets = &arena->bullets;
  for (int pass = 0; bullets->locks && pass < 2; pass++)
    for (uint32_t i = 0; i < bullets->used; i++) {
      if (!leg_has(&bullets->legs[i], BULLET_LOCKED)) continue;
      uint32_t *first =
          &arena->targets.items[targets_find(&arena->targets, bullets->locks[i].target)]
               .first_locked;
      if (pass == 0)
        *first = NONE;
      else
        bullets_link_lock(bullets, i, first);
    }
}

void compact_bullets(Arena *arena) {
  bullets_compact(&arena->bullets);
  link_locks(arena);
  arena->stepper.queue.is_complete = false;
  agendas_forget(&arena->stepper.agendas);
  nearby_forget(arena);
}

uint32_t insert_target(Arena *arena, Id id, const TargetOptions *options, Motion motion) {
  Target target;
  target.shape = options->shape;
  target.motion = motion;
  target.id = id;
  target.added = target.since = arena->clock.time;
  target.serial = targets_next_serial(&arena->targets);
  target.version = 0;
  target.layers = options->layers;
  target.layers_before = 0;
  memcpy(target.refs, options->refs, sizeof target.refs);
  target.flags =
      (uint16_t)(TARGET_RENEWED | TARGET_UNSEEN | (options->is_solid ? TARGET_SOLID : 0) |
                 (options->has_size ? TARGET_HAS_SIZE : 0));
  return targets_insert(&arena->targets, &target);
}

void remove_target(Arena *arena, uint32_t slot) {
  Target *target = &arena->targets.items[slot];
  disturb_support(arena, slot);
  notify_locked(arena, slot, true);
  if (arena->verdict.bullet &&
      arena->verdict.target == target->id) { // onEnd is still to be given it
    arena->verdict.kept_data = target->refs[REF_DATA];
    target->refs[REF_DATA] = 0;
  }
  for (int i = 0; i < TARGET_REFS; i++) arena_release(arena, &target->refs[i]);
  index_remove(&arena->index, &arena->targets, slot);
  targets_remove(&arena->targets, slot);
}
