#include "shape.h"

Vec3 box_reach(const Vec3 *half, const Quat *rotation) {
  Vec3 x = quat_rotate(*rotation, (Vec3){half->x, 0, 0});
  Vec3 y = quat_rotate(*rotation, (Vec3){0, half->y, 0});
  Vec3 z = quat_rotate(*rotation, (Vec3){0, 0, half->z});
  return vec3_mul(vec3_add(vec3_add(vec3_abs(x), vec3_abs(y)), vec3_abs(z)), 1 + 1e-12);
}

static double closing_time(Vec3 excess, Vec3 velocity, double reach) {
  double distance = vec3_length(excess), approach = -vec3_dot(excess, velocity);
  return approach > 0 ? (distance - reach) * distance / approach : INFINITY;
}

double shape_closing_time(const Shape *shape, const Pose *pose, Vec3 center, Vec3 velocity,
                          double radius) {
  if (shape->is_box) velocity = quat_rotate(quat_inverse(pose->rotation), velocity);
  Vec3 excess = shape_excess(shape, shape_local(shape, pose, center));
  return closing_time(excess, velocity, shape->radius + radius);
}

// Newton's method. The distance to a convex shape is convex, so no step overshoots.
double box_entry(const Shape *shape, Vec3 from, Vec3 way, double reach) {
  double close = reach + 4 * DBL_EPSILON * (vec3_extent(from) + vec3_extent(way)), fraction = 0;
  for (int i = 0; i < 64; i++) {
    Vec3 excess = shape_excess(shape, vec3_add_scaled(from, way, fraction));
    if (vec3_square(excess) <= close * close) break;
    fraction += closing_time(excess, way, reach);
    if (fraction > 1) return INFINITY;
  }
  return fraction;
}
