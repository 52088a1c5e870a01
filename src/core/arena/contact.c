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

// Tests the obstacles near one stretch of a path, which strays at most `sag` from its chord.
static void meet_near(const Arena *arena, const Path *path, double since, double until, double sag,
                      Meeting *first) {
  Vec3 from = path_position(path, since),
       velocity = path_velocity(path, path->falling ? (since + until) / 2 : 0);
  double blur = SKIN * (vec3_extent(path->origin) + vec3_extent(path->velocity) * since);
  Probe probe;
  probe_begin(&probe, &arena->obstacle_tree, from, velocity,
              vec3_add(corner_reach(path), vec3_all(sag + blur)), until - since);
  for (uint32_t i; (i = probe_next(&probe)) != NONE;) {
    Meeting next = meet_obstacle(arena, path, i);
    if (next.after == INFINITY || next.after > first->after) continue;
    if (next.after < first->after || next.surface < first->surface) *first = next;
    probe.until = lesser(until, first->after) - since;
  }
}

// Halves an arc until its chords are narrow beside the field of obstacles. Far from that field,
// where rounding blurs more than the field is wide, it stops halving too.
static void meet_along_arc(const Arena *arena, const Path *path, double since, double until,
                           Meeting *first) { // NOLINT(misc-no-recursion)
  if (since > first->after) return;
  Box field = tree_node(&arena->obstacle_tree, arena->obstacle_tree.root)->box;
  double sag = vec3_extent(path->gravity) * (until - since) * (until - since) / 8,
         middle = (since + until) / 2;
  Vec3 a = path_position(path, since), b = path_position(path, until);
  double blur =
      1e-9 * (vec3_extent(path->origin) + vec3_extent(path->velocity) * until + vec3_extent(b));
  if (!box_overlaps(
          field, box_grown((Box){vec3_min(a, b), vec3_max(a, b)}, sag + blur + 2 * path->radius)))
    return;
  if (sag <= vec3_extent(vec3_sub(field.max, field.min)) / 256 + path->radius + blur) {
    meet_near(arena, path, since, until, sag + blur, first);
    return;
  }
  meet_along_arc(arena, path, since, middle, first);
  meet_along_arc(arena, path, middle, until, first);
}

// When gravity has pulled an arc past every obstacle, for good.
static double arc_horizon(const Arena *arena, const Path *path) {
  Box field = tree_node(&arena->obstacle_tree, arena->obstacle_tree.root)->box;
  Plane below = {vec3_direction(vec3_negate(path->gravity)),
                 -4 * (box_scale(field) + path->radius)};
  return arc_time_to_plane(path, &below, plane_gap(&below, path->origin, 0));
}

Meeting meet_obstacles(const Arena *arena, const Path *path, Meeting first) {
  // A feeble gravity has a horizon so far off that a path would be past every obstacle anyway.
  if (path->falling)
    meet_along_arc(arena, path, 0, lesser(lesser(first.after, arc_horizon(arena, path)), 1e50),
                   &first);
  else
    meet_near(arena, path, 0, first.after, 0, &first);
  return first;
}
