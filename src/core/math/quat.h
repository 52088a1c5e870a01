// Rotations, with Unity's conventions: degrees, and Euler angles applied in the order Z, X, Y.
#ifndef RICOCHET_QUAT_H
#define RICOCHET_QUAT_H

#include "turn.h"

typedef struct {
  Vec3 v;
  double w;
} Quat;

static const Quat QUAT_IDENTITY = {{0, 0, 0}, 1};

INLINE double quat_dot(Quat a, Quat b) { return vec3_dot(a.v, b.v) + a.w * b.w; }
INLINE Quat quat_inverse(Quat q) { return (Quat){vec3_negate(q.v), q.w}; }
INLINE Quat quat_negate(Quat q) { return (Quat){vec3_negate(q.v), 0 - q.w}; }
INLINE double quat_component(Quat q, int i) { return i == 3 ? q.w : vec3_component(q.v, i); }
INLINE bool quat_equals(Quat a, Quat b) { return vec3_equals(a.v, b.v) && a.w == b.w; }
INLINE bool quat_is_near(Quat a, Quat b) { return quat_dot(a, b) > 1 - 1e-6; }

// First `b`, then `a`.
INLINE Quat quat_mul(Quat a, Quat b) {
  Vec3 sum = vec3_add_scaled(vec3_mul(b.v, a.w), a.v, b.w);
  return (Quat){vec3_add(sum, vec3_cross(a.v, b.v)), a.w * b.w - vec3_dot(a.v, b.v)};
}

INLINE Vec3 quat_rotate(Quat q, Vec3 v) {
  Vec3 twist = vec3_mul(vec3_cross(q.v, v), 2);
  return vec3_add(vec3_add_scaled(v, twist, q.w), vec3_cross(q.v, twist));
}

INLINE Quat quat_div(Quat q, double n) { return (Quat){vec3_div(q.v, n), q.w / n}; }

// Wherever a direction or a rotation is zero, the functions below give the identity.
INLINE Quat quat_normalize(Quat q) {
  double square = quat_dot(q, q);
  if (!(square > 1e-200 && square < 1e200)) {
    double extent = greater(vec3_extent(q.v), fabs(q.w));
    if (extent == 0) return QUAT_IDENTITY;
    q = quat_div(q, extent);
    square = quat_dot(q, q);
  }
  return quat_div(q, sqrt(square));
}

// `one` is the product of the two lengths.
INTERNAL Quat quat_nearly_opposite(Vec3 from, Vec3 to, Vec3 upright, double one);

// tan(angle / 2) is both sin / (1 + cos) and (1 - cos) / sin. The first cancels near a half turn.
INLINE Quat quat_from_to(Vec3 from, Vec3 to, Vec3 upright) {
  from = vec3_moderate(from);
  to = vec3_moderate(to);
  double one = sqrt(vec3_square(from) * vec3_square(to)), cosine = vec3_dot(from, to);
  if (cosine < -0.99 * one) return quat_nearly_opposite(from, to, upright, one);
  return quat_normalize((Quat){vec3_cross(from, to), one + cosine});
}

INTERNAL Quat quat_angle_axis(double degrees, Vec3 axis);
INTERNAL Quat quat_look(Vec3 forward, Vec3 up);

INTERNAL double quat_to_angle_axis(Quat q, Vec3 *axis);
INTERNAL Quat quat_from_euler(Vec3 degrees);

// Each in [0, 360), with z = 0 at the poles.
INTERNAL Vec3 quat_to_euler(Quat q);

// These go the shorter way round.
INTERNAL double quat_angle(Quat a, Quat b);
INTERNAL Quat quat_lerp(Quat a, Quat b, double t);
INTERNAL Quat quat_slerp(Quat a, Quat b, double t);
INTERNAL Quat quat_rotate_towards(Quat from, Quat to, double degrees);

#endif
