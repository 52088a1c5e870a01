#include "queries.h"

#include "obstacles.h"

// Those that the ball touches at `from` come first, by the distance to their surfaces.
static uint32_t find_along(Arena *arena, Vec3 from, Vec3 to, double radius, double last_skin,
                           uint32_t mask) {
  uint32_t count = 0;
  Probe probe;
  probe_begin(&probe, &arena->target_tree, from, vec3_sub(to, from),
              vec3_all(radius + last_skin + SKIN * vec3_extent(to)), 1);
  for (uint32_t index; (index = probe_next(&probe)) != NONE;) {
    const Target *target = &arena->targets[index];
    const Shape *shape = &target->shape;
    if (!(target->layers & mask)) continue;
    double distance = shape_touches(shape, target->poses, from, radius)
                          ? lesser(shape_distance(shape, target->poses, from) - radius, 0)
                          : shape_entry(shape, target->poses, from, to, radius);
    if (distance > 1 && last_skin > 0 &&
        shape_touches(shape, target->poses, to, radius + last_skin))
      distance = 1;
    if (distance <= 1) arena->found[count++] = (Found){distance, arena->target_ids[index]};
  }
  sort_found(arena->found, count);
  return count;
}

uint32_t overlap_sphere(Arena *arena, Vec3 center, double radius, uint32_t mask) {
  center = flat_point(arena, center);
  return find_along(arena, center, center, radius, 0, mask);
}

uint32_t cast_sphere(Arena *arena, Vec3 from, Vec3 *to, double radius, uint32_t mask) {
  from = flat_point(arena, from);
  *to = flat_point(arena, *to);
  Path path = {from, vec3_sub(*to, from), VEC3_ZERO, radius, false};
  double after = next_meeting(arena, &path).after;
  if (after < 1) *to = path_position(&path, after);
  return find_along(arena, from, *to, radius, after <= 1 ? flush_skin(*to, &path) : 0, mask);
}
