// Checks an arena's invariants. A save must pass those of the state, and tests check the caches
// too.
#include "state.h"

#define REQUIRE(condition)                                                                         \
  do {                                                                                             \
    if (!(condition)) return #condition;                                                           \
  } while (0)

// Far beyond what play can reach, and far from what a double can hold.
#define LATEST_TIME 1e11
#define FASTEST 1e21
#define FARTHEST 1e30

static bool within(double x, double low, double high) { return x >= low && x <= high; }

static bool is_bounded(Vec3 v, double limit) {
  return fabs(v.x) <= limit && fabs(v.y) <= limit && fabs(v.z) <= limit;
}

static bool is_unit(double square) { return fabs(square - 1) < 1e-6; }

static bool is_pose(const Pose *pose) {
  return is_bounded(pose->position, FARTHEST) && is_unit(quat_dot(pose->rotation, pose->rotation));
}

static const char *clock_fault(const Arena *arena) {
  const Clock *clock = &arena->clock;
  REQUIRE(within(clock->time, 0, LATEST_TIME));
  REQUIRE(within(clock->step_end, clock->time, clock->goal) &&
          clock->goal <= clock->time + LONGEST_BACKLOG);
  REQUIRE(clock->in_step || (clock->step_end == clock->time && !arena->verdict.bullet));
  REQUIRE(clock->step_requested || clock->goal == clock->step_end);
  REQUIRE(is_bounded(arena->space.origin, LARGEST) &&
          vec3_is_zero(flat_vector(arena, arena->space.origin)));
  REQUIRE(arena->next_id >= 1 && arena->next_wall_key >= 1);
  REQUIRE(!arena->verdict.bullet || is_bounded(arena->verdict.normal, 2));
  return NULL;
}

static const char *wall_fault(const Arena *arena, const Wall *wall) {
  REQUIRE(is_unit(vec3_square(wall->plane.normal)) && fabs(wall->plane.offset) <= 2 * LARGEST);
  REQUIRE(within(wall->added, 0, arena->clock.time) && wall->key < arena->next_wall_key &&
          wall->name);
  REQUIRE(directory_find(&arena->targets.obstacles, wall->key) == NONE);
  return NULL;
}

static const char *motion_fault(const Motion *m, bool glides) {
  REQUIRE(is_pose(&m->pose) && within(m->rate, 0, LARGEST));
  REQUIRE(is_bounded(m->velocity, glides ? 2 * LARGEST * LARGEST : LARGEST) &&
          is_bounded(m->spin, glides ? FARTHEST : 0));
  REQUIRE(fabs(m->start) <= LATEST_TIME + LARGEST && fabs(m->phase) <= FARTHEST);
  REQUIRE(m->path || !(m->loops || m->faces_forward));
  REQUIRE(!m->path || (!glides && m->path->top_speed * m->rate <= 2 * LARGEST));
  REQUIRE(!m->loops || m->path->duration >= SHORTEST_LAP * m->rate);
  REQUIRE(!glides || (m->rate == 1 && m->phase == 0));
  return NULL;
}

// A glide lasts for its step, and turns by half a circle at most.
static bool fits_step(const Motion *glide, const Clock *clock) {
  double seconds = clock->step_end - glide->start;
  return glide->start <= clock->time && seconds > tie_span(glide->start) &&
         vec3_length(glide->spin) * seconds < 181;
}

static const char *target_fault(const Arena *arena, uint32_t slot) {
  const Targets *targets = &arena->targets;
  const Target *t = &targets->items[slot];
  REQUIRE(within(t->added, 0, t->since) && t->since <= arena->clock.time && t->serial > 0);
  REQUIRE(t->id > 0 ? t->id < arena->next_id : -t->id < arena->next_wall_key);
  REQUIRE(t->id > 0 || (t->refs[REF_DATA] && target_has(t, TARGET_SOLID) &&
                        !target_has(t, TARGET_MOVED | TARGET_GLIDING)));
  REQUIRE(is_bounded(t->shape.half, LARGEST) && vec3_least(t->shape.half) >= 0 &&
          within(t->shape.radius, 0, LARGEST));
  REQUIRE(!t->motion.path == !t->refs[REF_PATH] && !t->shape.compound == !t->refs[REF_PARTS]);
  REQUIRE(!target_has(t, TARGET_UNSEEN) || t->since == arena->clock.time);
  REQUIRE(!target_has(t, TARGET_JUMPED) || is_pose(&targets->poses_before[slot]));
  REQUIRE(!target_has(t, TARGET_MOVED) || is_pose(&targets->glides[slot].destination));
  REQUIRE(!target_has(t, TARGET_MOVED) || targets->glides[slot].serial > 0);
  REQUIRE(!target_has(t, TARGET_GLIDING) ||
          (arena->clock.in_step && is_pose(&targets->glides[slot].end)));
  REQUIRE(!target_has(t, TARGET_GLIDING) || fits_step(&t->motion, &arena->clock));
  return motion_fault(&t->motion, target_has(t, TARGET_GLIDING));
}

static const char *bullet_extras_fault(const Arena *arena, uint32_t i) {
  const Bullets *b = &arena->bullets;
  const Leg *leg = &b->legs[i];
  if (leg_has(leg, BULLET_CURVED)) {
    Trajectory t = bullets_trajectory(b, i);
    REQUIRE(is_bounded(t.acceleration, FARTHEST) && is_bounded(t.jerk, FLT_MAX) &&
            b->curves[i].duration > 0);
    REQUIRE(b->curves[i].duration < INFINITY ||
            (vec3_is_zero(t.jerk) && is_bounded(t.acceleration, LARGEST)));
    double seconds = b->curves[i].duration, time = arena_bullet_time(arena, i);
    REQUIRE(time <= leg->start + seconds + 4 * tie_span(time));
    REQUIRE(seconds == INFINITY ||
            seconds * (vec3_extent(t.acceleration) + seconds * vec3_extent(t.jerk)) <=
                FASTEST / 16);
  }
  if (leg_has(leg, BULLET_STOPPED))
    REQUIRE(is_bounded((Vec3){b->headings[i].x, b->headings[i].y, b->headings[i].z}, 2));
  if (leg_has(leg, BULLET_TIMED))
    REQUIRE(b->timers[i].expiry >= b->born[i] && b->timers[i].alarm >= b->born[i]);
  if (leg_has(leg, BULLET_LOCKED))
    REQUIRE(targets_find(&arena->targets, b->locks[i].target) != NONE);
  if (leg_has(leg, BULLET_JUMPED)) REQUIRE(is_bounded(b->formers[i].position, FARTHEST));
  return NULL;
}

static const char *bullet_fault(const Arena *arena, uint32_t i) {
  const Bullets *b = &arena->bullets;
  const Leg *leg = &b->legs[i];
  double now = arena->clock.time;
  REQUIRE(b->ids[i] < arena->next_id && targets_find(&arena->targets, b->ids[i]) == NONE);
  REQUIRE(within(b->born[i], -LATEST_SHOT, leg->start) && leg->start <= now &&
          within(b->tallies[i].event_time, b->born[i], now));
  REQUIRE(!leg_has(leg, BULLET_LATE) || b->born[i] >= now - LATEST_SHOT - 1);
  REQUIRE(is_bounded(leg->origin, FARTHEST) && is_bounded(leg->velocity, FASTEST));
  REQUIRE(!leg_has(leg, BULLET_SLIDING) || leg_has(leg, BULLET_CURVED));
  REQUIRE(!leg_has(leg, BULLET_RESTING) ||
          (vec3_is_zero(leg->velocity) && !leg_has(leg, BULLET_CURVED)));
  REQUIRE(b->curves ||
          !(kind_curves(&arena->kinds.items[leg->kind]) || leg_has(leg, BULLET_LOCKED)));
  return bullet_extras_fault(arena, i);
}

const char *arena_state_fault(const Arena *arena) {
  const char *fault = clock_fault(arena);
  for (uint32_t i = 0; !fault && i < arena->walls.count; i++)
    fault = wall_fault(arena, &arena->walls.items[i]);
  for (uint32_t i = 0; !fault && i < arena->targets.used; i++)
    if (!target_has(&arena->targets.items[i], TARGET_GONE)) fault = target_fault(arena, i);
  for (uint32_t i = 0; !fault && i < arena->bullets.used; i++)
    if (!leg_has(&arena->bullets.legs[i], BULLET_GONE)) fault = bullet_fault(arena, i);
  return fault;
}

#ifdef RICOCHET_ASSERTIONS
static const char *bullet_cache_fault(const Arena *arena) {
  const Bullets *b = &arena->bullets;
  uint32_t live = 0, listening = 0, locked = 0;
  for (uint32_t i = 0; i < b->used; i++) {
    bool is_gone = leg_has(&b->legs[i], BULLET_GONE);
    REQUIRE(i == 0 || b->ids[i - 1] < b->ids[i]);
    REQUIRE(is_gone ? b->due[i] == INFINITY && !b->tallies[i].data
                    : b->due[i] == UNPLANNED || b->due[i] >= arena_bullet_time(arena, i));
    live += !is_gone;
    listening += !is_gone && arena_bullet(arena, i).kind->options.handlers;
    locked += leg_has(&b->legs[i], BULLET_LOCKED);
  }
  for (uint32_t slot = 0; slot < arena->targets.used; slot++) {
    const Target *target = &arena->targets.items[slot];
    for (uint32_t i = target_has(target, TARGET_GONE) ? NONE : target->first_locked; i != NONE;
         i = b->locks[i].next, locked--)
      REQUIRE(locked > 0 && leg_has(&b->legs[i], BULLET_LOCKED) &&
              b->locks[i].target == target->id);
  }
  REQUIRE(live == b->live && listening == b->listening && locked == 0);
  return NULL;
}

static const char *target_cache_fault(const Arena *arena) {
  const Targets *t = &arena->targets;
  uint32_t live = 0, listed[TARGET_LISTS] = {0};
  for (uint32_t slot = 0; slot < t->used; slot++) {
    const Target *target = &t->items[slot];
    for (int list = 0; list < TARGET_LISTS; list++)
      listed[list] += target_is_listed(target, (TargetList)list);
    if (target_has(target, TARGET_GONE)) continue;
    live++;
    REQUIRE(directory_find(target->id > 0 ? &t->targets : &t->obstacles,
                           target->id > 0 ? target->id : -target->id) == slot);
    REQUIRE(target->group != NO_GROUP || target_is_listed(target, LIST_STALE));
    REQUIRE(!(target_is_in(target, GLIDING_GROUPS) || target_has(target, TARGET_GLIDING)) ||
            target_is_listed(target, LIST_WATCHED));
    REQUIRE(!target_has(target, TARGET_MOVED) || target_is_listed(target, LIST_MOVED));
    REQUIRE(t->arrivals[slot] >= t->first_arrival);
  }
  REQUIRE(live == targets_live(t) && memcmp(listed, t->list_counts, sizeof listed) == 0);
  for (int tree = 0; tree < GROUPS; tree++)
    REQUIRE(tree_is_valid(&arena->index.forest, &arena->index.trees[tree]));
  return NULL;
}

const char *arena_fault(const Arena *arena) {
  const char *fault = arena_state_fault(arena);
  if (!fault) fault = bullet_cache_fault(arena);
  return fault ? fault : target_cache_fault(arena);
}
#endif
