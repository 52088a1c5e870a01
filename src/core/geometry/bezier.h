// Bezier curves, whose parameter runs from 0 to 1.
#ifndef RICOCHET_BEZIER_H
#define RICOCHET_BEZIER_H

#include "../math/vec3.h"
#include "trajectory.h"

#define MAX_BEZIER_POINTS 16

typedef struct {
  Vec3 position, velocity, acceleration;
} CurvePoint;

// Order 0 is the curve itself. Where nobody asks for one, the compiler drops the call.
INTERNAL PURE NOINLINE Vec3 bezier_derivative(const Vec3 *points, uint32_t count, uint32_t order,
                                              double t);

// Exact at both ends. Its derivatives come from differences of the points, so that they are exactly
// zero where points are repeated.
INLINE CurvePoint bezier_at(const Vec3 *p, uint32_t count, double t) {
  if (count == 2) return (CurvePoint){vec3_lerp(p[0], p[1], t), vec3_sub(p[1], p[0]), VEC3_ZERO};
  if (count != 4)
    return (CurvePoint){bezier_derivative(p, count, 0, t), bezier_derivative(p, count, 1, t),
                        bezier_derivative(p, count, 2, t)};
  double s = 1 - t;
  Vec3 a = vec3_sub(p[1], p[0]), b = vec3_sub(p[2], p[1]), c = vec3_sub(p[3], p[2]);
  Vec3 early = vec3_add_scaled(vec3_mul(a, s), b, t), late = vec3_add_scaled(vec3_mul(b, s), c, t);
  Vec3 way = vec3_add_scaled(vec3_add_scaled(vec3_mul(a, 3 * s * s), vec3_add(a, b), 3 * s * t),
                             vec3_sub(p[3], p[0]), t * t);
  return (CurvePoint){t == 1 ? p[3] : vec3_add_scaled(p[0], way, t),
                      vec3_add_scaled(vec3_mul(early, 3 * s), late, 3 * t),
                      vec3_mul(vec3_sub(late, early), 6)};
}

// A curve of at most four points, with its parameter as the time.
INLINE Trajectory bezier_trajectory(const Vec3 *p, uint32_t count) {
  Vec3 a = vec3_sub(p[1], p[0]);
  if (count == 2) return (Trajectory){p[0], a, VEC3_ZERO, VEC3_ZERO, true};
  Vec3 b = vec3_sub(p[2], p[1]), bend = vec3_sub(b, a);
  if (count == 3) return (Trajectory){p[0], vec3_mul(a, 2), vec3_mul(bend, 2), VEC3_ZERO, true};
  Vec3 twist = vec3_sub(vec3_sub(vec3_sub(p[3], p[2]), b), bend);
  return (Trajectory){p[0], vec3_mul(a, 3), vec3_mul(bend, 6), vec3_mul(twist, 6), true};
}

// The greatest size, along each axis, of the first, second or third derivative.
INTERNAL Vec3 bezier_derivative_bound(const Vec3 *points, uint32_t count, uint32_t order);

// Between two parameters, by one round of Gauss's quadrature: exact only where the speed is smooth.
INTERNAL double bezier_length(const Vec3 *points, uint32_t count, double from, double to);

#endif
