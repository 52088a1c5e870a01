// How a target moves: its pose as a function of the arena's time.
#ifndef RICOCHET_MOTION_H
#define RICOCHET_MOTION_H

#include "../platform/assertions.h"
#include "path.h"
#include "shape.h"
#include "trajectory.h"

// The motion's own clock reads phase + rate * (time - start).
typedef struct {
  Pose pose;        // at own time 0. With a path: an offset, and what comes before any facing
  const Path *path; // or else it moves by these two:
  Vec3 velocity;
  Vec3 spin; // degrees a second about this axis
  double start, phase, rate;
  FlatAxes flat;
  bool waits; // it stands still while its own time is negative. One on a path always does
  bool loops, faces_forward;
} Motion;

// A time in which the motion is smooth, from the moment that was asked about.
typedef struct {
  double end;
  double own_time, rate;  // the rate is 0 while it stands still
  const PathPiece *piece; // NULL without a path
} Stretch;

typedef struct {
  Pose pose;
  Vec3 velocity;
  Vec3 angular_velocity; // radians a second
} Placement;

// Bounds on what a motion can do in the next `duration` seconds of a stretch.
typedef struct {
  Vec3 acceleration;                          // along each axis
  double angular_speed, angular_acceleration; // radians
  double duration;
} MotionLimits;

// It stays within `sag`, along each axis, of a point that goes evenly from `from` to `to`.
typedef struct {
  Vec3 from, to, sag;
} MotionSpan;

INTERNAL Motion motion_still(Pose pose, FlatAxes flat);

// Makes it go evenly from one pose at `start` to the other at `end`.
INTERNAL void motion_glide(Motion *motion, const Pose *from, const Pose *to, double start,
                           double end);

// Makes a motion on a path turn so that `nose`, an axis of the model, points along it.
INTERNAL void motion_face_forward(Motion *motion, Vec3 nose);

// Changes the rate from where the motion is at `time`.
INTERNAL void motion_set_rate(Motion *motion, double time, double rate);

INLINE bool motion_turns(const Motion *motion) {
  return motion->rate > 0 && (motion->faces_forward || !vec3_is_zero(motion->spin));
}

INLINE bool motion_is_still(const Motion *m) {
  return m->rate == 0 || (!m->path && vec3_is_zero(m->velocity) && vec3_is_zero(m->spin));
}

// When it comes to the end of its path, or INFINITY.
INTERNAL double motion_arrival(const Motion *motion);

INLINE double motion_own_time(const Motion *motion, double time) {
  return motion->phase + motion->rate * (time - motion->start);
}

INLINE double motion_time_of(const Motion *motion, double own_time) {
  return motion->rate > 0 ? motion->start + (own_time - motion->phase) / motion->rate : INFINITY;
}

INTERNAL Stretch motion_any_stretch(const Motion *motion, double time);

// Most are simply under way.
INLINE Stretch motion_stretch(const Motion *motion, double time) {
  double own = motion_own_time(motion, time);
  if (own >= 0 && !motion->path) return (Stretch){INFINITY, own, motion->rate, NULL};
  if (LIKELY(motion->path && own >= 0 && own < motion->path->duration)) {
    const PathPiece *piece = path_piece(motion->path, own);
    double end = motion_time_of(motion, piece->end);
    if (LIKELY(end > time)) return (Stretch){end, own, motion->rate, piece};
  }
  return motion_any_stretch(motion, time);
}

// Whether a Trajectory can describe its position. Only a Bezier curve of over four points cannot.
INLINE bool stretch_is_cubic(const Stretch *stretch) {
  return !stretch->piece || stretch->piece->point_count <= 4;
}

// For a stretch that is.
INLINE Trajectory motion_trajectory(const Motion *motion, const Stretch *stretch) {
  const PathPiece *piece = stretch->piece;
  if (!piece)
    return straight_trajectory(
        vec3_add_scaled(motion->pose.position, motion->velocity, stretch->own_time),
        vec3_mul(motion->velocity, stretch->rate));
  ASSUME(piece->cubic.curved);
  double along = (stretch->own_time - piece->begin) * piece->pace,
         pace = piece->pace * stretch->rate;
  Trajectory timed = {motion->pose.position, VEC3_ZERO, VEC3_ZERO, VEC3_ZERO, true};
  // The compiler works out only the component that is copied, so a flat axis costs nothing.
  UNROLLED for (int i = 0; i < 3; i++) {
    if (motion->flat >> i & 1) continue;
    Trajectory t = trajectory_from(&piece->cubic, along);
    vec3_copy_component(&timed.origin, vec3_add(timed.origin, t.origin), i);
    vec3_copy_component(&timed.velocity, vec3_mul(t.velocity, pace), i);
    vec3_copy_component(&timed.acceleration, vec3_mul(t.acceleration, pace * pace), i);
    vec3_copy_component(&timed.jerk, vec3_mul(t.jerk, pace * (pace * pace)), i);
  }
  return timed;
}

// Where it is while its path is at `point`.
INLINE Vec3 motion_from_path(const Motion *motion, Vec3 point) {
  return vec3_add(motion->pose.position, flatten(point, motion->flat));
}

INLINE Vec3 motion_own_position(const Motion *motion, const PathPiece *piece, double own_time) {
  if (!piece) return vec3_add_scaled(motion->pose.position, motion->velocity, own_time);
  return motion_from_path(motion, piece_at(piece, own_time).position);
}

// `after` seconds into a stretch. Its rotation is left as the identity unless `with_rotation`.
INTERNAL Placement motion_place(const Motion *motion, const Stretch *stretch, double after,
                                bool with_rotation);
INTERNAL MotionLimits motion_limits(const Motion *motion, const Stretch *stretch, double after,
                                    bool with_rotation);

INLINE Placement motion_at(const Motion *motion, double time, bool with_rotation) {
  Stretch stretch = motion_stretch(motion, time);
  return motion_place(motion, &stretch, 0, with_rotation);
}

// The same bits as motion_at gives, with none of the rest worked out.
INLINE Vec3 motion_position(const Motion *motion, double time) {
  Stretch stretch = motion_stretch(motion, time);
  return motion_own_position(motion, stretch.piece, stretch.own_time);
}

// The velocity of the point of the body that is at `point`.
INLINE Vec3 surface_velocity(const Placement *placement, Vec3 point) {
  Vec3 arm = vec3_sub(point, placement->pose.position);
  return vec3_add(placement->velocity, vec3_cross(placement->angular_velocity, arm));
}

INTERNAL MotionSpan motion_any_span(const Motion *motion, double from, double until);

INLINE MotionSpan motion_span(const Motion *motion, double from, double until) {
  Stretch stretch = motion_stretch(motion, from);
  if (UNLIKELY(stretch.end <= until || !stretch_is_cubic(&stretch)))
    return motion_any_span(motion, from, until);
  double half = (until - from) / 2;
  stretch.own_time += stretch.rate * half;
  Trajectory t = motion_trajectory(motion, &stretch);
  // A curve bends to one side of its middle tangent, so the line is moved half that way.
  Vec3 shift = vec3_mul(t.acceleration, half * half / 4), middle = vec3_add(t.origin, shift);
  return (MotionSpan){
      vec3_add_scaled(middle, t.velocity, -half), vec3_add_scaled(middle, t.velocity, half),
      vec3_add_scaled(vec3_abs(shift), vec3_abs(t.jerk), half * half * half * (1.0 / 6))};
}

#endif
