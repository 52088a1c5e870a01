#include "motion.h"

#include "../platform/assertions.h"

Motion motion_still(Pose pose, FlatAxes flat) {
  return (Motion){pose, NULL, VEC3_ZERO, VEC3_ZERO, 0, 0, 1, flat, false, false, false};
}

void motion_glide(Motion *motion, const Pose *from, const Pose *to, double start, double end) {
  Vec3 velocity = vec3_div(vec3_sub(to->position, from->position), end - start);
  *motion =
      (Motion){*from, NULL, velocity, VEC3_ZERO, start, 0, 1, motion->flat, true, false, false};
  if (quat_equals(from->rotation, to->rotation)) return;
  Vec3 axis;
  Quat turn = quat_mul(to->rotation, quat_inverse(from->rotation));
  double degrees = quat_to_angle_axis(turn.w < 0 ? quat_negate(turn) : turn, &axis);
  motion->spin = vec3_mul(axis, degrees / (end - start));
}

// Turns a fixed axis to a heading: upright, or in a flat arena within its plane.
static Quat facing(Vec3 heading, FlatAxes flat) {
  if (!flat) return quat_look(heading, VEC3_UP);
  Vec3 upright = upright_axis(flat);
  return quat_from_to((Vec3){upright.z, upright.x, upright.y}, flatten(heading, flat), upright);
}

void motion_face_forward(Motion *motion, Vec3 nose) {
  Quat rotation = motion->pose.rotation;
  Quat unturn = quat_inverse(facing(quat_rotate(rotation, nose), motion->flat));
  motion->pose.rotation = quat_normalize(quat_mul(unturn, rotation));
  motion->faces_forward = true;
}

void motion_set_rate(Motion *motion, double time, double rate) {
  bool is_waiting = (motion->waits || motion->path) && time < motion->start;
  if (!is_waiting) {
    double own = motion_own_time(motion, time);
    motion->phase = motion->path && motion->loops ? fmod(own, motion->path->duration) : own;
    motion->start = time;
  }
  motion->rate = rate;
}

double motion_arrival(const Motion *motion) {
  if (!motion->path || motion->loops) return INFINITY;
  return motion->phase >= motion->path->duration ? motion->start
                                                 : motion_time_of(motion, motion->path->duration);
}

Stretch motion_any_stretch(const Motion *motion, double time) {
  const Path *path = motion->path;
  double own = motion_own_time(motion, time);
  if (own < 0 && (motion->waits || path)) {
    double end = motion_time_of(motion, 0);
    if (end > time) return (Stretch){end, 0, 0, path ? path_pieces(path) : NULL};
    own = 0;
  }
  if (!path) return (Stretch){INFINITY, own, motion->rate, NULL};
  double laps = motion->loops ? floor(own / path->duration) * path->duration : 0;
  const PathPiece *piece = path_piece(path, own - laps),
                  *last = path_pieces(path) + path->piece_count - 1;
  // Rounding can leave the time at the very end of that piece.
  for (int tries = 0;; tries++) {
    double end = motion_time_of(motion, laps + piece->end);
    if (end > time) return (Stretch){end, lesser(own - laps, piece->end), motion->rate, piece};
    if (piece == last && !motion->loops) return (Stretch){INFINITY, path->duration, 0, last};
    if (tries == 4) return (Stretch){time + tie_span(time), own - laps, motion->rate, piece};
    laps += piece == last ? path->duration : 0;
    piece = piece == last ? path_pieces(path) : piece + 1;
  }
}

// Yaw about the upright, with the pitch that keeps the nose on the path.
static Vec3 facing_angular_velocity(Vec3 velocity, Vec3 acceleration, FlatAxes flat) {
  double square = vec3_square(velocity), level = velocity.x * velocity.x + velocity.z * velocity.z;
  if (square < TINY_LENGTH) return VEC3_ZERO;
  Vec3 turning = vec3_cross(velocity, acceleration);
  double roll = flat || level < TINY_LENGTH ? 0 : turning.y / level * velocity.y;
  return vec3_div(vec3_add_scaled(turning, velocity, roll), square);
}

Placement motion_place(const Motion *motion, const Stretch *stretch, double after,
                       bool with_rotation) {
  double own = stretch->own_time + stretch->rate * after;
  Placement placed = {
      {VEC3_ZERO, with_rotation ? motion->pose.rotation : QUAT_IDENTITY}, VEC3_ZERO, VEC3_ZERO};
  if (!stretch->piece) {
    placed.pose.position = motion_own_position(motion, NULL, own);
    placed.velocity = vec3_mul(motion->velocity, stretch->rate);
    if (!with_rotation || vec3_is_zero(motion->spin)) return placed;
    Quat turn = quat_angle_axis(vec3_length(motion->spin) * own, motion->spin);
    placed.pose.rotation = quat_mul(turn, motion->pose.rotation);
    placed.angular_velocity = vec3_mul(motion->spin, stretch->rate * RADIANS_PER_DEGREE);
    return placed;
  }
  CurvePoint point = piece_at(stretch->piece, own);
  Vec3 heading = flatten(point.velocity, motion->flat);
  placed.pose.position = motion_from_path(motion, point.position);
  placed.velocity = vec3_mul(heading, stretch->rate);
  if (!with_rotation || !motion->faces_forward) return placed;
  Vec3 turning =
      facing_angular_velocity(heading, flatten(point.acceleration, motion->flat), motion->flat);
  placed.angular_velocity = vec3_mul(turning, stretch->rate);
  if (vec3_is_zero(heading)) heading = piece_heading(stretch->piece, own);
  placed.pose.rotation = quat_mul(facing(heading, motion->flat), motion->pose.rotation);
  return placed;
}

// Adds the turning of a direction, for as long as its speed is sure to stay above half.
static void limit_turning(MotionLimits *limits, Vec3 velocity, Vec3 acceleration, Vec3 jerk) {
  double slowest = vec3_length(velocity) / 2, pull = vec3_length(acceleration);
  if (pull == 0) return;
  limits->duration = lesser(limits->duration, greater(slowest / pull, CUSP_SECONDS));
  if (slowest < pull * CUSP_SECONDS) return;
  limits->angular_speed += pull / slowest;
  limits->angular_acceleration += vec3_length(jerk) / slowest;
}

MotionLimits motion_limits(const Motion *motion, const Stretch *stretch, double after,
                           bool with_rotation) {
  MotionLimits limits = {VEC3_ZERO, 0, 0, INFINITY};
  const PathPiece *piece = stretch->piece;
  double rate = stretch->rate;
  if (!piece) {
    if (with_rotation) limits.angular_speed = vec3_length(motion->spin) * rate * RADIANS_PER_DEGREE;
    return limits;
  }
  limits.acceleration = vec3_mul(flatten(piece->top_acceleration, motion->flat), rate * rate);
  if (!with_rotation || !motion->faces_forward) return limits;
  Vec3 velocity = motion_place(motion, stretch, after, false).velocity;
  Vec3 jerk = vec3_mul(flatten(piece->top_jerk, motion->flat), rate * rate * rate);
  limit_turning(&limits, velocity, limits.acceleration, jerk);
  const FlatAxes y = 2;
  if (!motion->flat)
    limit_turning(&limits, flatten(velocity, y), flatten(limits.acceleration, y), flatten(jerk, y));
  limits.angular_acceleration += 2 * limits.angular_speed * limits.angular_speed;
  return limits;
}

MotionSpan motion_any_span(const Motion *motion, double from, double until) {
  Stretch stretch = motion_stretch(motion, from);
  MotionSpan span = {motion_own_position(motion, stretch.piece, stretch.own_time), VEC3_ZERO,
                     VEC3_ZERO};
  if (motion->loops && (until - from) * motion->rate >= motion->path->duration) {
    Box bounds = motion->path->bounds;
    Vec3 center = vec3_add(motion->pose.position,
                           flatten(vec3_lerp(bounds.min, bounds.max, 0.5), motion->flat));
    return (MotionSpan){center, center, flatten(vec3_mul(box_size(bounds), 0.5), motion->flat)};
  }
  span.to = motion_position(motion, until);
  for (stretch.end = from; stretch.end < until;) {
    double time = stretch.end;
    stretch = motion_stretch(motion, time);
    double seconds = lesser(stretch.end, until) - time;
    Vec3 sag =
        vec3_mul(motion_limits(motion, &stretch, 0, false).acceleration, seconds * seconds / 8);
    for (int end = 0; end <= 1; end++) {
      Vec3 on_line = vec3_lerp(span.from, span.to, (time + end * seconds - from) / (until - from));
      Vec3 off = vec3_sub(motion_own_position(motion, stretch.piece,
                                              stretch.own_time + stretch.rate * (end * seconds)),
                          on_line);
      span.sag = vec3_max(span.sag, vec3_add(vec3_abs(off), sag));
    }
  }
  return span;
}
