// When a line or a parabola next meets a plane.
#ifndef RICOCHET_CONTACT_H
#define RICOCHET_CONTACT_H

#include "state.h"

typedef struct {
  Vec3 origin, velocity, gravity;
  double radius;
  bool falling;
} Path;

typedef struct {
  double after; // seconds from the path's origin; INFINITY for never
  Surface surface;
} Meeting;

static const Meeting NEVER = {INFINITY, NO_SURFACE};

INLINE Vec3 path_position(const Path *path, double after) {
  if (!path->falling) return vec3_add_scaled(path->origin, path->velocity, after);
  return vec3_add_scaled(path->origin, vec3_add_scaled(path->velocity, path->gravity, after / 2),
                         after);
}

INLINE Vec3 path_velocity(const Path *path, double after) {
  return path->falling ? vec3_add_scaled(path->velocity, path->gravity, after) : path->velocity;
}

INLINE Surface surface_of(uint32_t index, uint32_t side) {
  return (Surface)(index * SURFACE_STRIDE + side);
}

INLINE bool is_plane(Surface surface) { return surface % SURFACE_STRIDE == SIDE_PLANE; }

INLINE const Plane *surface_plane(const Arena *arena, Surface surface) {
  uint32_t index = surface / SURFACE_STRIDE;
  return is_plane(surface) ? &arena->planes[index]
                           : &arena->obstacles[index].faces[surface % SURFACE_STRIDE];
}

// How far a ball is in front of a plane.
INLINE double plane_gap(const Plane *plane, Vec3 center, double radius) {
  return vec3_dot(plane->normal, center) - plane->offset - radius;
}

// A smaller part of `v` along a normal is rounding, and a reflection could fail to turn it round.
INLINE double parallel_slack(Vec3 v) { return 8 * DBL_EPSILON * vec3_extent(v); }

INLINE double rate_along(Vec3 normal, Vec3 v) {
  double rate = vec3_dot(normal, v);
  return fabs(rate) > parallel_slack(v) ? rate : 0;
}

// When a falling path moves into a plane that it starts `gap` in front of.
INTERNAL double arc_time_to_plane(const Path *path, const Plane *plane, double gap);

INLINE double time_to_plane(const Path *path, const Plane *plane) {
  double gap = plane_gap(plane, path->origin, path->radius);
  if (path->falling) return arc_time_to_plane(path, plane, gap);
  double approach = -vec3_dot(plane->normal, path->velocity);
  // Which walls lie ahead is unpredictable, so there is no branch: the others divide by zero.
  return lesser(zero_unless_above(gap, 0) /
                    zero_unless_above(approach, parallel_slack(path->velocity)),
                INFINITY);
}

INLINE Meeting meet_planes(const Arena *arena, const Path *path) {
  Meeting first = NEVER;
  for (uint32_t i = 0; i < arena->used[PLANES]; i++) {
    double after = time_to_plane(path, &arena->planes[i]);
    first.surface ^=
        (Surface)((first.surface ^ surface_of(i, SIDE_PLANE)) & -(after < first.after));
    first.after = lesser(after, first.after);
  }
  return first;
}

// The relative error up to which a bullet counts as on a surface.
#define SKIN 1e-12

// How near a target must be to a point where the path meets a wall to count as flush with it.
INLINE double flush_skin(Vec3 point, const Path *path) {
  return 8 * SKIN * (vec3_extent(point) + vec3_extent(path->origin) + path->radius);
}

#endif
