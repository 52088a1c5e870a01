#include "quat.h"

Quat quat_angle_axis(double degrees, Vec3 axis) {
  if (vec3_is_zero(axis)) return QUAT_IDENTITY;
  SinCos half = trig_sincos(degrees / 2);
  return (Quat){vec3_mul(vec3_direction(axis), half.sin), half.cos};
}

double quat_to_angle_axis(Quat q, Vec3 *axis) {
  q = quat_normalize(q);
  *axis = vec3_is_zero(q.v) ? VEC3_RIGHT : vec3_direction(q.v);
  return 2 * trig_atan2(vec3_length(q.v), q.w);
}

Quat quat_nearly_opposite(Vec3 from, Vec3 to, Vec3 upright, double one) {
  Turn turn = turn_between(from, to, upright);
  return quat_normalize((Quat){vec3_mul(vec3_direction(turn.axis), one - turn.cos), turn.sin});
}

// The rotation that takes the three axes to these. Each branch is the quaternion times one of its
// own components; the test picks a component that is far from zero.
static Quat quat_from_basis(Vec3 x, Vec3 y, Vec3 z) {
  Vec3 skew = {y.z - z.y, z.x - x.z, x.y - y.x};
  double xy = x.y + y.x, xz = x.z + z.x, yz = y.z + z.y, trace = x.x + y.y + z.z;
  if (trace > 0) return quat_normalize((Quat){skew, 1 + trace});
  if (x.x >= y.y && x.x >= z.z)
    return quat_normalize((Quat){{1 + 2 * x.x - trace, xy, xz}, skew.x});
  if (y.y >= z.z) return quat_normalize((Quat){{xy, 1 + 2 * y.y - trace, yz}, skew.y});
  return quat_normalize((Quat){{xz, yz, 1 + 2 * z.z - trace}, skew.z});
}

Quat quat_look(Vec3 forward, Vec3 up) {
  Vec3 z = vec3_direction(forward), side = vec3_cross(vec3_direction(up), z);
  if (vec3_square(side) < 1e-24) return quat_from_to(VEC3_FORWARD, z, VEC3_UP);
  Vec3 y = vec3_direction(vec3_cross(z, side));
  return quat_from_basis(vec3_cross(y, z), y, z);
}

Quat quat_from_euler(Vec3 degrees) {
  SinCos x = trig_sincos(degrees.x / 2), y = trig_sincos(degrees.y / 2),
         z = trig_sincos(degrees.z / 2);
  Quat aim = {{y.cos * x.sin, y.sin * x.cos, 0 - y.sin * x.sin}, y.cos * x.cos};
  return quat_mul(aim, (Quat){{0, 0, z.sin}, z.cos});
}

// How far a component of a unit quaternion may be off: one made in doubles, or one from an engine,
// which computes in floats.
#define DOUBLE_NOISE 1e-15
#define FLOAT_NOISE (4 * FLT_EPSILON)

static bool is_made_of_floats(Quat q) {
  return (float)q.v.x == q.v.x && (float)q.v.y == q.v.y && (float)q.v.z == q.v.z &&
         (float)q.w == q.w;
}

// What an engine's rounding leaves just short of a whole turn reads 0, and so does less than
// `noise`.
static double within_one_turn(double degrees, double noise) {
  if (degrees < 0) degrees += 360;
  return degrees > 360 - 2 * FLOAT_NOISE * DEGREES_PER_RADIAN || degrees < noise ? 0 : degrees + 0;
}

// (w + x, y - z) points at half of yaw - roll, and (w - x, y + z) at half of yaw + roll. Towards a
// pole one pair vanishes and the other stays exact, which the usual matrix entries do not.
Vec3 quat_to_euler(Quat q) {
  double noise = is_made_of_floats(q) ? FLOAT_NOISE : DOUBLE_NOISE;
  q = quat_normalize(q);
  Vec3 minus = {q.w + q.v.x, q.v.y - q.v.z, 0}, plus = {q.w - q.v.x, q.v.y + q.v.z, 0};
  double sine = 2 * (q.w * q.v.x - q.v.y * q.v.z);
  double cosine = sqrt(vec3_square(minus) * vec3_square(plus));
  double difference = trig_atan2(minus.y, minus.x), sum = trig_atan2(plus.y, plus.x);
  bool at_pole = cosine < greater(2 * noise, 1e-12);
  double pitch = at_pole ? copysign(90, sine) : trig_atan2(sine, cosine);
  double yaw = sum + difference, roll = sum - difference;
  // The shorter a pair, the more noise turns it. Within that, yaw and roll can be traded.
  double doubt = at_pole ? INFINITY : 2 * noise * DEGREES_PER_RADIAN / cosine;
  double exact_half = sine > 0 ? difference : sum;
  if (fabs(delta_angle(0, roll)) <= doubt) {
    yaw = 2 * exact_half;
    roll = 0;
  } else if (fabs(delta_angle(0, yaw)) <= doubt) {
    yaw = 0;
    roll = sine > 0 ? -2 * exact_half : 2 * exact_half;
  }
  double least = 2 * noise * DEGREES_PER_RADIAN;
  return (Vec3){within_one_turn(pitch, least), within_one_turn(yaw, least),
                within_one_turn(roll, least)};
}

static Quat on_same_side(Quat q, Quat as) { return quat_dot(q, as) < 0 ? quat_negate(q) : q; }

// The angle from `a` to `b`, and its axis in a's own frame.
static double quat_difference(Quat a, Quat b, Vec3 *axis) {
  return quat_to_angle_axis(quat_mul(quat_inverse(a), on_same_side(b, a)), axis);
}

double quat_angle(Quat a, Quat b) {
  Vec3 axis;
  return quat_difference(a, b, &axis);
}

Quat quat_lerp(Quat a, Quat b, double t) {
  b = on_same_side(b, a);
  return quat_normalize((Quat){vec3_lerp(a.v, b.v, t), lerp(a.w, b.w, t)});
}

Quat quat_slerp(Quat a, Quat b, double t) {
  Vec3 axis;
  a = quat_normalize(a);
  double angle = quat_difference(a, quat_normalize(b), &axis);
  return quat_mul(a, quat_angle_axis(t * angle, axis));
}

Quat quat_rotate_towards(Quat from, Quat to, double degrees) {
  Vec3 axis;
  from = quat_normalize(from);
  double angle = quat_difference(from, quat_normalize(to), &axis);
  if (degrees >= angle || angle == 0) return to;
  return quat_mul(from, quat_angle_axis(greater(degrees, angle - 180), axis));
}
