// The calls about an arena as a whole, its kinds and its walls.
#include "step/changes.h"
#include "step/plans.h"
#include "step/slide.h"

Counts arena_counts(const Arena *arena) {
  return (Counts){arena->bullets.live, arena->targets.targets.live, arena->targets.obstacles.live,
                  arena->walls.count, arena->kinds.count};
}

double arena_time(const Arena *arena) { return arena->clock.time; }
Id arena_next_id(const Arena *arena) { return arena->next_id; }
Id arena_next_wall_key(const Arena *arena) { return arena->next_wall_key; }
FlatAxes arena_flat_axes(const Arena *arena) { return arena->space.flat; }
void arena_hear_arrivals(Arena *arena, bool heard) { arena->hears_arrivals = heard; }

void arena_set_bounds(Arena *arena, Box bounds) {
  Vec3 size = box_size(bounds);
  FlatAxes flat = (FlatAxes)((size.x == 0) | (size.y == 0) << 1 | (size.z == 0) << 2);
  arena->space = (Space){flat, vec3_sub(bounds.min, flatten(bounds.min, flat))};
}

uint32_t arena_define(Arena *arena, const KindOptions *options) {
  ASSERT(arena->kinds.count < arena->storage.capacity[STORE_KINDS]);
  Kind kind = kind_of(*options, arena->space.flat);
  return kinds_add(&arena->kinds, &kind);
}

const void *arena_kind_token(const Arena *arena, uint32_t kind) {
  return kind < arena->kinds.count ? arena->kinds.items[kind].options.token : NULL;
}

void arena_add_wall(Arena *arena, Vec3 point, Vec3 normal, Ref name) {
  ASSERT(arena->walls.count < arena->storage.capacity[STORE_WALLS]);
  normal = vec3_direction(flat_vector(arena, normal));
  arena->walls.items[arena->walls.count++] =
      (Wall){{normal, vec3_dot(normal, point)}, arena->clock.time, arena->next_wall_key++, name};
  arena->stepper.must_replan = true;
}

void arena_add_obstacle(Arena *arena, Pose pose, Vec3 size, Ref name) {
  TargetOptions options;
  memset(&options, 0, sizeof options);
  options.shape = shape_of(NULL, vec3_div(size, 2), 0);
  options.layers = UINT32_MAX;
  options.is_solid = options.has_size = true;
  options.refs[REF_DATA] = name;
  pose.position = flat_point(arena, pose.position);
  insert_target(arena, -arena->next_wall_key++, &options, motion_still(pose, arena->space.flat));
}

static void remove_plane(Arena *arena, uint32_t wall) {
  for (uint32_t i = 0; i < arena->bullets.used; i++) {
    if (!leg_has(&arena->bullets.legs[i], BULLET_RESTING | BULLET_SLIDING)) continue;
    Bullet bullet = arena_bullet(arena, i);
    Vec3 position = flight_read(&bullet, arena_bullet_time(arena, i) - bullet.leg->start).position;
    Contact contact = wall_contact(arena, wall, position, bullet.kind->options.radius);
    if (contact.gap <= contact.touching_gap + hop_height(vec3_length(bullet.kind->gravity)))
      leg_set(bullet.leg, BULLET_UNSETTLED);
  }
  arena_release(arena, &arena->walls.items[wall].name);
  walls_remove(&arena->walls, wall);
  arena->stepper.must_replan = true;
}

void arena_remove_wall(Arena *arena, Id key) {
  uint32_t slot = directory_find(&arena->targets.obstacles, key);
  if (slot != NONE)
    remove_target(arena, slot);
  else
    remove_plane(arena, walls_first_from(&arena->walls, key));
}

bool arena_view_wall(const Arena *arena, bool is_obstacle, Id key, WallView *view) {
  memset(view, 0, sizeof *view);
  view->is_obstacle = is_obstacle;
  if (is_obstacle) {
    uint32_t slot = directory_first_from(&arena->targets.obstacles, key);
    if (slot == NONE) return false;
    const Target *obstacle = &arena->targets.items[slot];
    view->key = -obstacle->id;
    view->name = obstacle->refs[REF_DATA];
    view->pose = obstacle->motion.pose;
    view->size = vec3_mul(obstacle->shape.half, 2);
    return true;
  }
  uint32_t index = walls_first_from(&arena->walls, key);
  if (index == arena->walls.count) return false;
  const Wall *wall = &arena->walls.items[index];
  view->key = wall->key;
  view->name = wall->name;
  view->point = flat_point(arena, vec3_mul(wall->plane.normal, wall->plane.offset));
  view->normal = wall->plane.normal;
  return true;
}
