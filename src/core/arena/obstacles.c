#include "obstacles.h"

// Where two boxes make one flat wall, the faces in the seam must not deflect a bullet that lands
// exactly on it. So a face that another box covers counts only if nothing else stops the bullet.
typedef struct {
  const Arena *arena;
  const Path *path;
  Meeting open, covered;
} Approach;

// How far outside an obstacle's faces a ball is, leaving out one pair of faces unless that is -1.
static double gap_outside(const Obstacle *obstacle, Vec3 center, double radius, int pair_left_out) {
  double gap = -INFINITY;
  for (int face = 0; face < FACE_COUNT; face++)
    if (face / 2 != pair_left_out)
      gap = greater(gap, plane_gap(&obstacle->faces[face], center, radius));
  return gap;
}

// Square corners reach up to the root of 3 times the radius along an axis.
INLINE Vec3 corner_reach(double radius) { return vec3_all(1.75 * radius); }

static double skin_of(const Obstacle *obstacle, Vec3 point, double radius) {
  return SKIN * (vec3_extent(point) + obstacle->scale + radius);
}

static Vec3 inset(const Arena *arena, Surface surface, Vec3 point, double radius) {
  const Obstacle *obstacle = &arena->obstacles[surface / SURFACE_STRIDE];
  double depth = 4 * skin_of(obstacle, point, radius);
  for (int face = 0; face < FACE_COUNT; face++) {
    double excess = plane_gap(&obstacle->faces[face], point, radius) + depth;
    if (excess > 0 && face / 2 != surface % SURFACE_STRIDE / 2)
      point = vec3_add_scaled(point, obstacle->faces[face].normal, -excess);
  }
  return flat_point(arena, point);
}

// Whether another obstacle covers the face beside a point on its edge.
static bool is_covered(const Arena *arena, Surface surface, Vec3 point, double radius) {
  const Plane *plane = surface_plane(arena, surface);
  double skin = skin_of(&arena->obstacles[surface / SURFACE_STRIDE], point, radius);
  point =
      inset(arena, surface,
            vec3_add_scaled(point, plane->normal, skin - plane_gap(plane, point, radius)), radius);
  Probe probe;
  probe_begin(&probe, &arena->obstacle_tree, point, VEC3_ZERO, corner_reach(radius), 0);
  for (uint32_t i; (i = probe_next(&probe)) != NONE;)
    if (gap_outside(&arena->obstacles[i], point, radius, -1) < 0) return true;
  return false;
}

Vec3 away_from_edges(const Arena *arena, Surface surface, Vec3 point, double radius) {
  Vec3 moved = inset(arena, surface, point, radius);
  point = flat_point(arena, point);
  return vec3_equals(moved, point) || is_covered(arena, surface, point, radius) ? point : moved;
}

static bool rises_clear(const Path *path, const Plane *plane, double gap) {
  double speed = rate_along(plane->normal, path->velocity);
  return speed > 0 && speed * speed >= 2 * rate_along(plane->normal, path->gravity) * gap;
}

// Whether a path that is on an edge goes on into the box, and not along it or past it.
static bool goes_inside(const Obstacle *obstacle, const Path *path, double after, double skin) {
  for (int face = 0; face < FACE_COUNT; face++) {
    const Plane *plane = &obstacle->faces[face];
    if (plane_gap(plane, path_position(path, after), path->radius) < -skin) continue;
    double speed = rate_along(plane->normal, path_velocity(path, after));
    if (speed > 0 || (speed == 0 && rate_along(plane->normal, path->gravity) >= 0)) return false;
  }
  return true;
}

static void keep_earlier(Meeting *kept, Meeting next) {
  if (next.after < kept->after || (next.after == kept->after && next.surface < kept->surface))
    *kept = next;
}

static void approach_obstacle(Approach *a, uint32_t index) {
  const Obstacle *obstacle = &a->arena->obstacles[index];
  const Path *path = a->path;
  double skin = skin_of(obstacle, path->origin, path->radius);
  for (int face = 0; face < FACE_COUNT; face++) {
    const Plane *plane = &obstacle->faces[face];
    double gap = plane_gap(plane, path->origin, path->radius);
    // From behind a face, only an arc that rises clear of it can come down on it.
    if (gap < -skin && !(path->falling && rises_clear(path, plane, gap))) continue;
    Meeting meeting = {time_to_plane(path, plane), surface_of(index, (uint32_t)face)};
    if (meeting.after > a->open.after || meeting.after == INFINITY) continue;
    Vec3 point = path_position(path, meeting.after);
    double outside = gap_outside(obstacle, point, path->radius, face / 2);
    if (outside > skin) continue;
    if (outside < -skin || !is_covered(a->arena, meeting.surface, point, path->radius))
      keep_earlier(&a->open, meeting);
    else if (goes_inside(obstacle, path, meeting.after, skin))
      keep_earlier(&a->covered, meeting);
  }
}

double time_to_obstacle(const Arena *arena, const Path *path, uint32_t index) {
  Approach a = {arena, path, NEVER, NEVER};
  approach_obstacle(&a, index);
  return lesser(a.open.after, a.covered.after);
}

// Tests the obstacles within `margin` of one chord of the path.
static void approach_chord(Approach *a, double since, double until, Vec3 margin) {
  Vec3 velocity = path_velocity(a->path, a->path->falling ? (since + until) / 2 : 0);
  Probe probe;
  probe_begin(&probe, &a->arena->obstacle_tree, path_position(a->path, since), velocity, margin,
              until - since);
  for (uint32_t i; (i = probe_next(&probe)) != NONE;) {
    approach_obstacle(a, i);
    probe.until = lesser(until, a->open.after) - since;
  }
}

// Halves an arc until its sag is small beside the height of the field of obstacles.
// NOLINTNEXTLINE(misc-no-recursion)
static void approach_arc(Approach *a, Box field, double since, double until) {
  if (since > a->open.after) return;
  const Path *path = a->path;
  Vec3 from = path_position(path, since), to = path_position(path, until);
  Vec3 sag = vec3_mul(vec3_abs(path->gravity), (until - since) * (until - since) / 8);
  double blur =
      1e-9 * (vec3_extent(path->origin) + vec3_extent(path->velocity) * until + vec3_extent(to));
  Vec3 margin = vec3_add(vec3_add(sag, vec3_all(blur)), corner_reach(path->radius));
  if (!box_overlaps(field, box_union(box_around(from, margin), box_around(to, margin)))) return;
  double height = vec3_dot(vec3_sub(field.max, field.min), vec3_direction(sag));
  if (vec3_extent(sag) <= height / 256 + path->radius + blur) {
    approach_chord(a, since, until, margin);
  } else {
    approach_arc(a, field, since, (since + until) / 2);
    approach_arc(a, field, (since + until) / 2, until);
  }
}

// When gravity has pulled an arc past the field for good. The cap keeps a feeble one's finite.
static double arc_horizon(const Path *path, Box field) {
  Plane below = {vec3_direction(vec3_negate(path->gravity)),
                 -4 * (box_scale(field) + path->radius)};
  return lesser(arc_time_to_plane(path, &below, plane_gap(&below, path->origin, 0)), 1e50);
}

Meeting meet_obstacles(const Arena *arena, const Path *path, Meeting first) {
  Approach a = {arena, path, first, NEVER};
  Box field = tree_bounds(&arena->obstacle_tree);
  if (path->falling)
    approach_arc(&a, field, 0, lesser(first.after, arc_horizon(path, field)));
  else
    approach_chord(&a, 0, first.after, corner_reach(path->radius));
  if (a.covered.after >= a.open.after) return a.open;
  double skin =
      skin_of(&arena->obstacles[a.covered.surface / SURFACE_STRIDE], path->origin, path->radius);
  double lead = lesser(a.open.after - a.covered.after, 1e50);
  double speed =
      vec3_extent(path_velocity(path, a.covered.after)) + vec3_extent(path->gravity) * lead;
  return speed * lead > 1e4 * skin ? a.covered : a.open;
}
