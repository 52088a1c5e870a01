// Questions about what is where, now.
#include "../geometry/entry.h"
#include "step/events.h"
#include "step/ghost.h"
#include "step/nearby.h"

Id arena_found(const Arena *arena, uint32_t place) { return (Id)arena->found[place].item; }

static void add_found(Arena *arena, uint32_t *count, double key, Id id) {
  if (*count < arena->storage.capacity[STORE_FOUND])
    arena->found[*count] = (Ranked){key, (uint64_t)id};
  ++*count;
}

static bool rank_found(Arena *arena, uint32_t count) {
  if (!arena_want(arena, STORE_FOUND, count)) return false;
  rank_all(arena->found, count);
  return true;
}

static Proximity proximity_now(const Arena *arena, uint32_t slot, Vec3 point) {
  Pose pose = targets_pose(&arena->targets, slot, arena->clock.time);
  uint32_t part;
  return shape_proximity(&arena->targets.items[slot].shape, &pose, arena->space.flat, point, &part);
}

bool arena_overlap_sphere(Arena *arena, Vec3 center, double radius, uint32_t mask,
                          uint32_t *count) {
  refresh_index(arena);
  center = flat_point(arena, center);
  *count = 0;
  Chord ball = chord_now(arena, center, VEC3_ZERO, radius);
  Sweep sweep;
  index_sweep(&arena->index, &arena->targets, ALL_GROUPS, &ball, &sweep);
  for (uint32_t slot; (slot = sweep_next(&sweep)) != NONE;) {
    const Target *target = &arena->targets.items[slot];
    if (target->id < 0 || !(target->layers & mask)) continue;
    double distance = proximity_now(arena, slot, center).distance;
    if (distance <= radius) add_found(arena, count, distance, target->id);
  }
  return rank_found(arena, *count);
}

typedef struct {
  Vec3 center;
  double radius;
  uint32_t count;
} BulletOverlap;

static void overlap_bullet(Arena *arena, uint32_t index, void *context) {
  BulletOverlap *overlap = (BulletOverlap *)context;
  const Leg *leg = &arena->bullets.legs[index];
  Trajectory t = bullets_trajectory(&arena->bullets, index);
  Vec3 position = trajectory_position(&t, arena_bullet_time(arena, index) - leg->start);
  double reach = overlap->radius + arena->kinds.items[leg->kind].options.radius;
  if (vec3_square(vec3_sub(position, overlap->center)) <= reach * reach)
    add_found(arena, &overlap->count, 0, arena->bullets.ids[index]);
}

bool arena_overlap_bullets(Arena *arena, Vec3 center, double radius, uint32_t *count) {
  BulletOverlap overlap = {flat_point(arena, center), radius, 0};
  nearby_visit(arena, box_around(overlap.center, vec3_all(radius)), overlap_bullet, &overlap);
  if (!rank_found(arena, overlap.count)) return false;
  *count = 0;
  for (uint32_t i = 0; i < overlap.count; i++)
    if (i == 0 || arena->found[i].item != arena->found[i - 1].item)
      arena->found[(*count)++] = arena->found[i];
  return true;
}

// A ray is a bullet that takes one second, on a clock of its own, among targets that stand still.
typedef struct {
  Ball ball;
  uint32_t mask;
  double fraction; // of the way, at which it stops
  Vec3 stop;
  Touched touched;
} Trace;

static Trace trace_ray(Arena *arena, Ray ray) {
  refresh_index(arena);
  Vec3 from = flat_point(arena, ray.from), to = flat_point(arena, ray.to);
  Trace trace = {{straight_trajectory(from, vec3_sub(to, from)), 0, INFINITY, ray.radius},
                 ray.mask,
                 1,
                 to,
                 {VEC3_ZERO, 0, 0, 0}};
  // With no bounces, it ends at the first real contact.
  KindOptions options = {VEC3_ZERO, VEC3_ZERO, ray.radius, 1, INFINITY, 0,        0, 0,   INFINITY,
                         0,         -1,        INFINITY,   0, 0,        ray.mask, 0, NULL};
  Kind kind = kind_of(options, 0);
  Ghost ghost;
  Outcome outcome;
  ghost_launch(&ghost, &kind, SIGHT_FROZEN, 0, from, trace.ball.trajectory.velocity);
  while (ghost_next(arena, &ghost, 1, &outcome)) {
    if (outcome.action == ACT_FLY_ON) {
      ghost_follow(&ghost, &outcome);
      continue;
    }
    trace.fraction = outcome.time;
    trace.stop = outcome.state.position;
    trace.touched = touched_thing(arena, outcome.wall, outcome.slot, outcome.part, outcome.normal);
    break;
  }
  return trace;
}

// Calls `visit` for each target that is no solid and that the ray may meet. The visitor may shorten
// it.
INLINE void sweep_targets(Arena *arena, Trace *trace,
                          void (*visit)(Arena *, Trace *, uint32_t slot, void *), void *context) {
  const Trajectory *line = &trace->ball.trajectory;
  double whole = trace->fraction;
  Chord chord = chord_now(arena, line->origin, vec3_mul(line->velocity, whole), trace->ball.radius);
  Sweep sweep;
  index_sweep(&arena->index, &arena->targets, SOFT_GROUPS, &chord, &sweep);
  for (uint32_t slot; (slot = sweep_next(&sweep)) != NONE;) {
    if (arena->targets.items[slot].layers & trace->mask) visit(arena, trace, slot, context);
    if (whole > 0) sweep.limit = (float)(trace->fraction / whole * 1.0001);
  }
}

static double entry_fraction(const Arena *arena, const Trace *trace, uint32_t slot, Before before) {
  Motion scratch;
  Search search = {0, 0, trace->fraction};
  return cast_entry(&trace->ball, &arena->targets.items[slot].shape,
                    seen_motion(arena, SIGHT_FROZEN, slot, &scratch), &search, before, 0);
}

// Those that the ball touches at the start come first, by the distance to their surfaces.
static void list_crossed(Arena *arena, Trace *trace, uint32_t slot, void *count) {
  double fraction = entry_fraction(arena, trace, slot, WERE_APART);
  if (fraction > trace->fraction) return;
  if (fraction == 0)
    fraction = lesser(
        proximity_now(arena, slot, trace->ball.trajectory.origin).distance - trace->ball.radius, 0);
  add_found(arena, (uint32_t *)count, fraction, arena->targets.items[slot].id);
}

bool arena_cast(Arena *arena, Ray ray, Vec3 *stop, uint32_t *count) {
  Trace trace = trace_ray(arena, ray);
  *count = 0;
  *stop = trace.stop;
  sweep_targets(arena, &trace, list_crossed, count);
  return rank_found(arena, *count);
}

static void keep_first(Arena *arena, Trace *trace, uint32_t slot, void *context) {
  uint32_t *first = (uint32_t *)context;
  const Trajectory *line = &trace->ball.trajectory;
  double fraction = entry_fraction(arena, trace, slot, WERE_APART);
  if (fraction == 0) { // it counts if the ball's centre is outside it and heading in
    Proximity near = proximity_now(arena, slot, line->origin);
    if (near.distance < 0 || vec3_dot(near.normal, line->velocity) >= 0) return;
  }
  const Target *targets = arena->targets.items;
  if (fraction > trace->fraction ||
      (fraction == trace->fraction && *first != NONE && targets[*first].id < targets[slot].id))
    return;
  trace->fraction = fraction;
  *first = slot;
}

bool arena_raycast(Arena *arena, Ray ray, RayHit *hit) {
  Trace trace = trace_ray(arena, ray);
  const Trajectory *line = &trace.ball.trajectory;
  uint32_t slot = NONE;
  sweep_targets(arena, &trace, keep_first, &slot);
  if (slot != NONE) {
    Pose pose = targets_pose(&arena->targets, slot, arena->clock.time);
    trace.stop = trajectory_position(line, trace.fraction);
    trace.touched = touched_target(arena, slot, &pose, ray.radius, line->velocity, &trace.stop);
  }
  *hit = (RayHit){trace.stop, vec3_distance(trace.stop, line->origin), trace.touched};
  return !vec3_is_zero(trace.touched.normal);
}
