// A point that moves along a line, a parabola or a cubic, and when it meets a plane. Times are
// seconds from the trajectory's origin.
#ifndef RICOCHET_TRAJECTORY_H
#define RICOCHET_TRAJECTORY_H

#include "../platform/lanes.h"
#include "box.h"
#include "tolerance.h"

typedef struct {
  Vec3 origin, velocity, acceleration, jerk;
  bool curved; // or else the last two are zero
} Trajectory;

// The points p with dot(normal, p) = offset. The unit normal faces the bullets.
typedef struct {
  Vec3 normal;
  double offset;
} Plane;

INLINE Trajectory straight_trajectory(Vec3 origin, Vec3 velocity) {
  return (Trajectory){origin, velocity, VEC3_ZERO, VEC3_ZERO, false};
}

INLINE Vec3 trajectory_position(const Trajectory *t, double after) {
  if (!t->curved) return vec3_add_scaled(t->origin, t->velocity, after);
  Vec3 acceleration = vec3_add_scaled(t->acceleration, t->jerk, after * (1.0 / 3));
  return vec3_add_scaled(t->origin, vec3_add_scaled(t->velocity, acceleration, after / 2), after);
}

INLINE Vec3 trajectory_velocity(const Trajectory *t, double after) {
  if (!t->curved) return t->velocity;
  return vec3_add_scaled(t->velocity, vec3_add_scaled(t->acceleration, t->jerk, after / 2), after);
}

INLINE Vec3 trajectory_acceleration(const Trajectory *t, double after) {
  return t->curved ? vec3_add_scaled(t->acceleration, t->jerk, after) : VEC3_ZERO;
}

// The same curve, with its origin moved on.
INLINE Trajectory trajectory_from(const Trajectory *t, double after) {
  return (Trajectory){trajectory_position(t, after), trajectory_velocity(t, after),
                      trajectory_acceleration(t, after), t->jerk, t->curved};
}

// How one point moves as another sees it.
INLINE Trajectory trajectory_less(const Trajectory *a, const Trajectory *b) {
  return (Trajectory){vec3_sub(a->origin, b->origin), vec3_sub(a->velocity, b->velocity),
                      vec3_sub(a->acceleration, b->acceleration), vec3_sub(a->jerk, b->jerk), true};
}

// How far it can stray, along each axis, from its chord between two times.
INLINE Vec3 trajectory_sag(const Trajectory *t, double from, double until) {
  if (!t->curved) return VEC3_ZERO;
  Vec3 first = trajectory_acceleration(t, from), last = trajectory_acceleration(t, until);
  return vec3_mul(vec3_max(vec3_abs(first), vec3_abs(last)), (until - from) * (until - from) / 8);
}

// More than it can get from its origin in some seconds.
INLINE double trajectory_reach(const Trajectory *t, double seconds) {
  return 1.75 * seconds *
         (vec3_extent(t->velocity) + seconds * (vec3_extent(t->acceleration) / 2 +
                                                seconds * vec3_extent(t->jerk) * (1.0 / 6)));
}

INLINE Box trajectory_bounds(const Trajectory *t, double from, double until) {
  Box chord = box_between(trajectory_position(t, from), trajectory_position(t, until));
  return t->curved ? box_grown(chord, trajectory_sag(t, from, until)) : chord;
}

// When a gap that changes at `rate`, which changes at `pull`, is first closed and closing.
INLINE double time_to_close(double gap, double rate, double pull) {
  if (rate < 0 && gap <= 0) return 0;
  if (pull == 0) return rate < 0 ? gap / -rate : INFINITY;
  double discriminant = rate * rate - 2 * pull * gap;
  // Of the two forms of the root, each case takes the one that does not cancel.
  if (rate < 0) return discriminant < 0 ? INFINITY : 2 * gap / (sqrt(discriminant) - rate);
  return pull < 0 ? (rate + sqrt(greater(discriminant, 0))) / -pull : INFINITY;
}

// How far a ball is in front of a plane.
INLINE double plane_gap(const Plane *plane, Vec3 center, double radius) {
  return vec3_dot(plane->normal, center) - plane->offset - radius;
}

INLINE double rate_along(Vec3 normal, Vec3 v) {
  double rate = vec3_dot(normal, v);
  return fabs(rate) > parallel_slack(v) ? rate : 0;
}

// The answer is INFINITY for never, and may be for a time after `duration`.
INTERNAL double curve_time_to_plane(const Trajectory *t, Vec3 normal, double gap, double duration);

// For two planes at once. Which lie ahead is unpredictable, so there is no branch: the others
// divide by zero.
INLINE Double2 line_times_to_planes(Vec3 velocity, Double2 rates, Double2 gaps) {
  Double2 zero = double2_all(0),
          approaches = double2_zero_unless_above(double2_sub(zero, rates),
                                                 double2_all(parallel_slack(velocity)));
  return double2_min(double2_div(double2_zero_unless_above(gaps, zero), approaches),
                     double2_all(INFINITY));
}

// When a trajectory that begins `gap` in front of a plane moves into it.
INLINE double time_to_plane(const Trajectory *t, Vec3 normal, double gap, double duration) {
  if (t->curved) return curve_time_to_plane(t, normal, gap, duration);
  return double2_lane(line_times_to_planes(t->velocity, double2_all(vec3_dot(normal, t->velocity)),
                                           double2_all(gap)),
                      0);
}

#endif
