#include "contact.h"

double arc_time_to_plane(const Path *path, const Plane *plane, double gap) {
  double speed = rate_along(plane->normal, path->velocity);
  double pull = rate_along(plane->normal, path->gravity);
  if (speed < 0 && gap <= 0) return 0;
  double discriminant = speed * speed - 2 * pull * gap;
  // Of the two forms of the root, each case takes the one that does not cancel.
  if (speed < 0) return discriminant < 0 ? INFINITY : 2 * gap / (sqrt(discriminant) - speed);
  return pull < 0 ? (speed + sqrt(greater(discriminant, 0))) / -pull : INFINITY;
}

// How far outside an obstacle's faces a ball is, leaving out one pair of faces unless that is -1.
static double gap_outside(const Obstacle *obstacle, Vec3 center, double radius, int pair_left_out) {
  double gap = -INFINITY;
  for (int face = 0; face < FACE_COUNT; face++)
    if (face / 2 != pair_left_out)
      gap = greater(gap, plane_gap(&obstacle->faces[face], center, radius));
  return gap;
}

// Square corners reach up to the root of 3 times the radius along an axis.
INLINE Vec3 corner_reach(const Path *path) { return vec3_all(1.75 * path->radius); }

static double skin_of(const Obstacle *obstacle, Vec3 point, double radius) {
  return SKIN * (vec3_extent(point) + obstacle->scale + radius);
}

Vec3 away_from_edges(const Arena *arena, Surface surface, Vec3 point, double radius) {
  const Obstacle *obstacle = &arena->obstacles[surface / SURFACE_STRIDE];
  double depth = 4 * skin_of(obstacle, point, radius);
  for (int face = 0; face < FACE_COUNT; face++) {
    double excess = plane_gap(&obstacle->faces[face], point, radius) + depth;
    if (excess > 0 && face / 2 != surface % SURFACE_STRIDE / 2)
      point = vec3_add_scaled(point, obstacle->faces[face].normal, -excess);
  }
  return flat_point(arena, point);
}

// Whether another obstacle covers the face beside a point on its edge. Where two boxes make one
// flat wall, the faces in the seam must not deflect a bullet that lands exactly on it.
static bool is_covered(const Arena *arena, const Path *path, Surface surface, Vec3 point,
                       double skin) {
  const Plane *plane = surface_plane(arena, surface);
  point = vec3_add_scaled(point, plane->normal, skin - plane_gap(plane, point, path->radius));
  point = away_from_edges(arena, surface, point, path->radius);
  Probe probe;
  probe_begin(&probe, &arena->obstacle_tree, point, VEC3_ZERO, corner_reach(path), 0);
  for (uint32_t i; (i = probe_next(&probe)) != NONE;)
    if (gap_outside(&arena->obstacles[i], point, path->radius, -1) < 0) return true;
  return false;
}

static bool rises_clear(const Path *path, const Plane *plane, double gap) {
  double speed = rate_along(plane->normal, path->velocity);
  return speed > 0 && speed * speed >= 2 * rate_along(plane->normal, path->gravity) * gap;
}

Meeting meet_obstacle(const Arena *arena, const Path *path, uint32_t index) {
  const Obstacle *obstacle = &arena->obstacles[index];
  double skin = skin_of(obstacle, path->origin, path->radius);
  Meeting first = {INFINITY, NO_SURFACE};
  for (int face = 0; face < FACE_COUNT; face++) {
    const Plane *plane = &obstacle->faces[face];
    double gap = plane_gap(plane, path->origin, path->radius);
    // From behind a face, only an arc that rises clear of it can come down on it.
    if (gap < -skin && !(path->falling && rises_clear(path, plane, gap))) continue;
    double after = time_to_plane(path, plane);
    if (after >= first.after) continue;
    Vec3 point = path_position(path, after);
    double outside = gap_outside(obstacle, point, path->radius, face / 2);
    if (outside > skin) continue;
    Surface surface = surface_of(index, (uint32_t)face);
    if (outside < -skin || !is_covered(arena, path, surface, point, skin))
      first = (Meeting){after, surface};
  }
  return first;
}

Meeting meet_obstacles(const Arena *arena, const Path *path, Meeting first) {
  // The search follows the tangent, widened by as far as gravity can pull the path from it.
  double span = lesser(first.after, 1e50);
  Vec3 reach = vec3_add_scaled(corner_reach(path), vec3_abs(path->gravity), span * span / 2);
  Probe probe;
  probe_begin(&probe, &arena->obstacle_tree, path->origin, path->velocity, reach, first.after);
  for (uint32_t i; (i = probe_next(&probe)) != NONE;) {
    Meeting next = meet_obstacle(arena, path, i);
    if (next.after < first.after ||
        (next.after == first.after && next.after < INFINITY && next.surface < first.surface))
      first = next;
    probe.until = first.after;
  }
  return first;
}
