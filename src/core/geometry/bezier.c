#include "bezier.h"

#include "../platform/assertions.h"

// De Casteljau's algorithm.
static Vec3 blend(const Vec3 *points, uint32_t count, double t) {
  if (count == 0) return VEC3_ZERO;
  Vec3 level[MAX_BEZIER_POINTS];
  for (uint32_t i = 0; i < count; i++) level[i] = points[i];
  while (--count > 0)
    for (uint32_t i = 0; i < count; i++) level[i] = vec3_lerp(level[i], level[i + 1], t);
  return level[0];
}

// Gives the control points of the derivative, which are one fewer. The two lists may be the same.
static void differentiate(const Vec3 *points, uint32_t count, Vec3 *out) {
  for (uint32_t i = 0; i + 1 < count; i++)
    out[i] = vec3_mul(vec3_sub(points[i + 1], points[i]), count - 1);
}

CurvePoint bezier_of_any_degree(const Vec3 *points, uint32_t count, double t) {
  ASSERT(count >= 2 && count <= MAX_BEZIER_POINTS);
  if (count == 2)
    return (CurvePoint){vec3_lerp(points[0], points[1], t), vec3_sub(points[1], points[0]),
                        VEC3_ZERO};
  Vec3 first[MAX_BEZIER_POINTS], second[MAX_BEZIER_POINTS];
  differentiate(points, count, first);
  differentiate(first, count - 1, second);
  return (CurvePoint){blend(points, count, t), blend(first, count - 1, t),
                      blend(second, count - 2, t)};
}

Vec3 bezier_derivative_bound(const Vec3 *points, uint32_t count, uint32_t order) {
  Vec3 derived[MAX_BEZIER_POINTS], bound = VEC3_ZERO;
  if (count <= order) return bound;
  for (uint32_t i = 0; i < order; i++) differentiate(i ? derived : points, count - i, derived);
  for (uint32_t i = 0; i < count - order; i++) bound = vec3_max(bound, vec3_abs(derived[i]));
  return bound;
}

double bezier_length(const Vec3 *points, uint32_t count, double from, double to) {
  static const double offsets[] = {-0.86113631159405258, -0.33998104358485626, 0.33998104358485626,
                                   0.86113631159405258};
  static const double weights[] = {0.34785484513745386, 0.65214515486254614, 0.65214515486254614,
                                   0.34785484513745386};
  double half = (to - from) / 2, sum = 0;
  for (size_t i = 0; i < COUNT_OF(offsets); i++)
    sum +=
        weights[i] * vec3_length(bezier_at(points, count, from + half * (1 + offsets[i])).velocity);
  return sum * half;
}
