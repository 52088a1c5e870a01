#include "walls.h"

#include "bullets.h"

void arena_flatten(Arena *arena, Box bounds) {
  arena->free_axes =
      (Vec3){bounds.min.x < bounds.max.x, bounds.min.y < bounds.max.y, bounds.min.z < bounds.max.z};
  arena->flat_position = vec3_sub(bounds.min, flat_vector(arena, bounds.min));
}

// Interrupts only the bullets that the new wall gets in the way of. The rest keep their exact
// paths.
static void intercept_bullets(Arena *arena, Surface added) {
  for (uint32_t i = 0; i < arena->used[BULLETS]; i++) {
    if (arena->legs[i].flags & (GONE | RESTING) || arena->due[i] == UNPLANNED) continue;
    Path path = bullet_path(arena, i);
    double after = is_plane(added) ? time_to_plane(&path, surface_plane(arena, added))
                                   : time_to_obstacle(arena, &path, added / SURFACE_STRIDE);
    if (after < INFINITY && bullet_time(arena, i) + after <= arena->due[i])
      bullet_interrupt(arena, i);
  }
}

void wall_add(Arena *arena, Vec3 point, Vec3 normal) {
  uint32_t index = arena->used[PLANES]++;
  normal = vec3_direction(flat_vector(arena, normal));
  arena->planes[index] = (Plane){normal, vec3_dot(normal, point)};
  arena->plane_keys[index] = arena->next_wall_key++;
  intercept_bullets(arena, surface_of(index, SIDE_PLANE));
}

// Quarter turns leave rounding where there should be zeros.
static Vec3 rotated_axis(Quat rotation, int axis) {
  Vec3 v = quat_rotate(rotation, vec3_axis(axis));
  Vec3 kept = {fabs(v.x) > 1e-15, fabs(v.y) > 1e-15, fabs(v.z) > 1e-15};
  return vec3_direction(vec3_add(vec3_scale(v, kept), VEC3_ZERO));
}

void obstacle_add(Arena *arena, Pose pose, Vec3 size) {
  uint32_t index = arena->used[OBSTACLES]++;
  Obstacle *obstacle = &arena->obstacles[index];
  pose.position = flat_point(arena, pose.position);
  *obstacle = (Obstacle){
      .pose = pose, .size = size, .scale = vec3_extent(pose.position) + vec3_extent(size) + TINY};
  // Thicker than its skin, or a bullet leaving one face would be meeting the other.
  Shape shape = {vec3_max(vec3_div(size, 2), vec3_all(4 * SKIN * obstacle->scale)), 0, true};
  for (int face = 0; face < FACE_COUNT; face++) {
    Vec3 normal = rotated_axis(pose.rotation, face / 2);
    if (face % 2) normal = vec3_negate(normal);
    obstacle->faces[face] =
        (Plane){normal, vec3_dot(normal, pose.position) + vec3_component(shape.half, face / 2)};
  }
  arena->obstacle_keys[index] = arena->next_wall_key++;
  tree_add(&arena->obstacle_tree, index,
           box_grown(shape_bounds(&shape, &pose), 4 * SKIN * obstacle->scale));
  intercept_bullets(arena, surface_of(index, 0));
}

// Frees the bullets that were heading for a wall or resting on it, and renumbers later walls.
static void release_bullets(Arena *arena, bool plane, uint32_t index) {
  for (uint32_t i = 0; i < arena->used[BULLETS]; i++) {
    Leg *leg = &arena->legs[i];
    if (leg->flags & GONE || leg->surface == NO_SURFACE || is_plane(leg->surface) != plane)
      continue;
    if (leg->surface / SURFACE_STRIDE == index) {
      bullet_interrupt(arena, i);
      flight_wake(bullet_at(arena, i));
      leg->surface = NO_SURFACE;
    } else if (leg->surface / SURFACE_STRIDE > index) {
      leg->surface -= SURFACE_STRIDE;
    }
  }
}

static void remove_plane(Arena *arena, uint32_t index) {
  release_bullets(arena, true, index);
  arena->used[PLANES]--;
  for (uint32_t i = index; i < arena->used[PLANES]; i++) {
    arena->planes[i] = arena->planes[i + 1];
    arena->plane_keys[i] = arena->plane_keys[i + 1];
  }
}

static void remove_obstacle(Arena *arena, uint32_t index) {
  release_bullets(arena, false, index);
  arena->used[OBSTACLES]--;
  arena->obstacle_tree.root = NONE;
  for (uint32_t i = 0; i < arena->used[OBSTACLES]; i++) {
    uint32_t from = i < index ? i : i + 1;
    arena->obstacles[i] = arena->obstacles[from];
    arena->obstacle_keys[i] = arena->obstacle_keys[from];
    tree_add(&arena->obstacle_tree, i, tree_box(&arena->obstacle_tree, from));
  }
}

void wall_remove(Arena *arena, Id key) {
  uint32_t plane = index_of_id(arena->plane_keys, arena->used[PLANES], key);
  if (plane != NONE)
    remove_plane(arena, plane);
  else
    remove_obstacle(arena, index_of_id(arena->obstacle_keys, arena->used[OBSTACLES], key));
}
