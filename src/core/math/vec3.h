// Vectors, with Unity's conventions: degrees, +Y up, +Z forward. A Vector2 is one whose z is 0.
#ifndef RICOCHET_VEC3_H
#define RICOCHET_VEC3_H

#include "scalar.h"
#include "trig.h"

typedef struct {
  double x, y, z;
} Vec3;

static const Vec3 VEC3_ZERO = {0, 0, 0}, VEC3_RIGHT = {1, 0, 0}, VEC3_UP = {0, 1, 0},
                  VEC3_FORWARD = {0, 0, 1};

// Unity's: shorter vectors normalize to zero, and closer ones are ==.
#define VEC3_EPSILON 1e-5

INLINE Vec3 vec3_all(double n) { return (Vec3){n, n, n}; }
static inline Vec3 vec3_add(Vec3 a, Vec3 b) { return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline Vec3 vec3_sub(Vec3 a, Vec3 b) { return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline Vec3 vec3_scale(Vec3 a, Vec3 b) { return (Vec3){a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline Vec3 vec3_unscale(Vec3 a, Vec3 b) { return (Vec3){a.x / b.x, a.y / b.y, a.z / b.z}; }
INLINE Vec3 vec3_axis(int axis) {
  return (Vec3){(double)(axis == 0), (double)(axis == 1), (double)(axis == 2)};
}
INLINE Vec3 vec3_mul(Vec3 v, double n) { return vec3_scale(v, vec3_all(n)); }
INLINE Vec3 vec3_div(Vec3 v, double n) { return vec3_unscale(v, vec3_all(n)); }
INLINE Vec3 vec3_negate(Vec3 v) { return vec3_sub(VEC3_ZERO, v); }
INLINE Vec3 vec3_abs(Vec3 v) { return (Vec3){fabs(v.x), fabs(v.y), fabs(v.z)}; }
INLINE Vec3 vec3_add_scaled(Vec3 a, Vec3 b, double n) { return vec3_add(a, vec3_mul(b, n)); }
INLINE Vec3 vec3_perpendicular_xy(Vec3 v) { return (Vec3){0 - v.y, v.x, 0}; }

INLINE Vec3 vec3_min(Vec3 a, Vec3 b) {
  return (Vec3){lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}

INLINE Vec3 vec3_max(Vec3 a, Vec3 b) {
  return (Vec3){greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}

INLINE Vec3 vec3_cross(Vec3 a, Vec3 b) {
  return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

INLINE Vec3 vec3_lerp(Vec3 a, Vec3 b, double t) {
  return (Vec3){lerp(a.x, b.x, t), lerp(a.y, b.y, t), lerp(a.z, b.z, t)};
}

INLINE double vec3_dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
INLINE double vec3_square(Vec3 v) { return vec3_dot(v, v); }
INLINE double vec3_length(Vec3 v) { return sqrt(vec3_square(v)); }
INLINE double vec3_distance(Vec3 a, Vec3 b) { return vec3_length(vec3_sub(a, b)); }
INLINE double vec3_least(Vec3 v) { return lesser(lesser(v.x, v.y), v.z); }
INLINE double vec3_greatest(Vec3 v) { return greater(greater(v.x, v.y), v.z); }

// The size of the largest component: a cheap stand-in for the length.
INLINE double vec3_extent(Vec3 v) { return vec3_greatest(vec3_abs(v)); }

INLINE double vec3_component(Vec3 v, int axis) { return axis == 0 ? v.x : axis == 1 ? v.y : v.z; }
INLINE void vec3_copy_component(Vec3 *to, Vec3 from, int axis) {
  *(axis == 0 ? &to->x : axis == 1 ? &to->y : &to->z) = vec3_component(from, axis);
}
INLINE bool vec3_equals(Vec3 a, Vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
INLINE bool vec3_is_zero(Vec3 v) { return fabs(v.x) + fabs(v.y) + fabs(v.z) <= 0; }
INLINE bool vec3_is_finite(Vec3 v) { return isfinite(v.x) && isfinite(v.y) && isfinite(v.z); }

INLINE bool vec3_is_near(Vec3 a, Vec3 b) {
  return vec3_square(vec3_sub(a, b)) < VEC3_EPSILON * VEC3_EPSILON;
}

// The same direction, at a length whose fourth power neither overflows nor vanishes.
INLINE Vec3 vec3_moderate(Vec3 v) {
  double square = vec3_square(v);
  if (square > 1e-100 && square < 1e100) return v;
  return vec3_is_zero(v) ? VEC3_ZERO : vec3_div(v, vec3_extent(v));
}

// The unit vector along `v`, however short. Zero for zero.
INLINE Vec3 vec3_direction(Vec3 v) {
  v = vec3_moderate(v);
  double length = vec3_length(v);
  return length == 0 ? VEC3_ZERO : vec3_div(v, length);
}

INLINE Vec3 vec3_normalize(Vec3 v) {
  return vec3_square(v) > VEC3_EPSILON * VEC3_EPSILON ? vec3_direction(v) : VEC3_ZERO;
}

// Takes the normal as given: only a unit normal keeps the length.
INLINE Vec3 vec3_reflect(Vec3 v, Vec3 normal) {
  return vec3_add_scaled(v, normal, -2 * vec3_dot(v, normal));
}

INLINE Vec3 vec3_bounce(Vec3 velocity, Vec3 unit_normal, double bounciness) {
  return vec3_mul(vec3_reflect(velocity, unit_normal), bounciness);
}

INTERNAL Vec3 vec3_project(Vec3 v, Vec3 onto);
INTERNAL Vec3 vec3_project_on_plane(Vec3 v, Vec3 normal);
INTERNAL Vec3 vec3_clamp_length(Vec3 v, double limit);
INTERNAL Vec3 vec3_move_towards(Vec3 from, Vec3 to, double step);
INTERNAL double vec3_lambert(Vec3 normal, Vec3 to_light);

// A critically damped spring. Returns the new position and updates `velocity`.
INTERNAL Vec3 vec3_smooth_damp(Vec3 from, Vec3 to, Vec3 *velocity, double smooth_time,
                               double max_speed, double dt);

#endif
