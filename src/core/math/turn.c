#include "turn.h"

// Directions whose angle has a smaller sine differ by rounding alone.
#define PARALLEL_SINE 1e-15

// Two cross products are free of the cancellation that subtracting a projection suffers.
static Vec3 perpendicular_nearest(Vec3 v, Vec3 wanted) {
  Vec3 choices[3];
  choices[0] = wanted, choices[1] = VEC3_FORWARD, choices[2] = VEC3_UP; // tcc takes no such list
  v = vec3_direction(v);
  for (size_t i = 0; i < COUNT_OF(choices); i++) {
    Vec3 side = vec3_cross(vec3_direction(choices[i]), v);
    if (vec3_length(side) > PARALLEL_SINE) return vec3_direction(vec3_cross(v, side));
  }
  return VEC3_ZERO;
}

INLINE Turn raw_turn(Vec3 from, Vec3 to) {
  Vec3 axis = vec3_cross(from, to);
  return (Turn){axis, vec3_length(axis), vec3_dot(from, to) + 0}; // -0 would read as a half turn
}

Turn turn_between(Vec3 from, Vec3 to, Vec3 upright) {
  from = vec3_moderate(from);
  Turn turn = raw_turn(from, vec3_moderate(to));
  // Near a half turn, rounding tips the short cross product out of square with `from`.
  if (turn.sin < -0.01 * turn.cos)
    turn.axis =
        perpendicular_nearest(from, turn.sin > -PARALLEL_SINE * turn.cos ? turn.axis : upright);
  return turn;
}

Vec3 turn_by(Vec3 v, Turn turn, SinCos angle) {
  Vec3 sideways = vec3_cross(vec3_direction(turn.axis), v);
  return vec3_add_scaled(vec3_mul(v, angle.cos), sideways, angle.sin);
}

double vec3_angle(Vec3 a, Vec3 b) {
  Turn turn = raw_turn(vec3_moderate(a), vec3_moderate(b));
  return trig_atan2(turn.sin, turn.cos);
}

double vec3_signed_angle(Vec3 from, Vec3 to, Vec3 axis) {
  Turn turn = raw_turn(vec3_moderate(from), vec3_moderate(to));
  return trig_atan2(vec3_dot(turn.axis, axis) < 0 ? -turn.sin : turn.sin, turn.cos);
}

Vec3 vec3_slerp(Vec3 from, Vec3 to, double t) {
  Turn turn = turn_between(from, to, VEC3_UP);
  if (t == 0 || t == 1 || vec3_is_zero(turn.axis)) return vec3_lerp(from, to, t);
  SinCos angle = trig_sincos(t * trig_atan2(turn.sin, turn.cos));
  double length = lerp(vec3_length(from), vec3_length(to), t);
  return vec3_mul(turn_by(vec3_direction(from), turn, angle), length);
}

Vec3 vec3_rotate_towards(Vec3 from, Vec3 to, double degrees, double length_step) {
  if (vec3_is_zero(from) || vec3_is_zero(to)) return vec3_move_towards(from, to, length_step);
  Turn turn = turn_between(from, to, VEC3_UP);
  double angle = trig_atan2(turn.sin, turn.cos);
  double length = move_towards(vec3_length(from), vec3_length(to), length_step);
  if (degrees >= angle)
    return length == vec3_length(to) ? to : vec3_mul(vec3_direction(to), length);
  // A negative step turns away, until the two are opposite.
  if (angle < 1) turn.axis = perpendicular_nearest(from, angle == 0 ? VEC3_UP : turn.axis);
  SinCos step = trig_sincos(greater(degrees, angle - 180));
  return vec3_mul(turn_by(vec3_direction(from), turn, step), length);
}

void vec3_orthonormalize(Vec3 basis[3]) {
  basis[0] = vec3_is_zero(basis[0]) ? VEC3_RIGHT : vec3_direction(basis[0]);
  basis[1] = perpendicular_nearest(basis[0], vec3_is_zero(basis[1]) ? VEC3_UP : basis[1]);
  Vec3 third = vec3_cross(basis[0], basis[1]);
  basis[2] = vec3_dot(third, basis[2]) < 0 ? vec3_negate(third) : third;
}
