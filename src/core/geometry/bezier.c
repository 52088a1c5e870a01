#include "bezier.h"

#include "../platform/assertions.h"

// De Casteljau's algorithm.
static Vec3 blend(const Vec3 *points, uint32_t count, double t) {
  if (t == 1) return points[count - 1];
  Vec3 level[MAX_BEZIER_POINTS];
  for (; --count > 0; points = level) {
    Vec3 from = points[0];
    for (uint32_t i = 0; i < count; i++) {
      Vec3 to = points[i + 1];
      level[i] = vec3_add_scaled(from, vec3_sub(to, from), t);
      from = to;
    }
  }
  return points[0];
}

// Gives the control points of the derivative, which are one fewer. The two lists may be the same.
static void differentiate(const Vec3 *points, uint32_t count, Vec3 *out) {
  for (uint32_t i = 0; i + 1 < count; i++)
    out[i] = vec3_mul(vec3_sub(points[i + 1], points[i]), count - 1);
}

Vec3 bezier_derivative(const Vec3 *points, uint32_t count, uint32_t order, double t) {
  ASSERT(order < count && count <= MAX_BEZIER_POINTS);
  Vec3 derived[MAX_BEZIER_POINTS];
  for (; order > 0; order--, points = derived) differentiate(points, count--, derived);
  return blend(points, count, t);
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
