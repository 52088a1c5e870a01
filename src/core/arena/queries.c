#include "queries.h"

#include "contact.h"

#include <stdlib.h>

static int compare_found(const void *left, const void *right) {
  const Found *a = left, *b = right;
  if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
  return (a->target > b->target) - (a->target < b->target);
}

// Those that the ball touches at `from` come first, by the distance to their surfaces.
static uint32_t find_along(Arena *arena, Vec3 from, Vec3 to, double radius, uint32_t mask) {
  uint32_t count = 0;
  Probe probe;
  probe_begin(&probe, &arena->target_tree, from, vec3_sub(to, from),
              vec3_all(radius + SKIN * vec3_extent(to)), 1);
  for (uint32_t index; (index = probe_next(&probe)) != NONE;) {
    const Target *target = &arena->targets[index];
    const Shape *shape = &target->shape;
    if (!(target->layers & mask)) continue;
    double distance = shape_touches(shape, target->poses, from, radius)
                          ? lesser(shape_distance(shape, target->poses, from) - radius, 0)
                          : shape_entry(shape, target->poses, from, to, radius);
    if (distance <= 1) arena->found[count++] = (Found){distance, arena->target_ids[index]};
  }
  if (count > 1) qsort(arena->found, count, sizeof(Found), compare_found);
  return count;
}

uint32_t overlap_sphere(Arena *arena, Vec3 center, double radius, uint32_t mask) {
  center = flat_point(arena, center);
  return find_along(arena, center, center, radius, mask);
}

uint32_t cast_sphere(Arena *arena, Vec3 from, Vec3 *to, double radius, uint32_t mask) {
  from = flat_point(arena, from);
  *to = flat_point(arena, *to);
  Path path = {from, vec3_sub(*to, from), VEC3_ZERO, radius, false};
  double after = next_meeting(arena, &path).after;
  if (after < 1) *to = path_position(&path, after);
  return find_along(arena, from, *to, radius, mask);
}
