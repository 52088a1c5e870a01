#include "shape.h"

Box shape_bounds(const Shape *shape, const Pose *pose) {
  Vec3 reach = vec3_all(shape->radius);
  if (shape->is_box) {
    Vec3 x = quat_rotate(pose->rotation, (Vec3){shape->half.x, 0, 0});
    Vec3 y = quat_rotate(pose->rotation, (Vec3){0, shape->half.y, 0});
    Vec3 z = quat_rotate(pose->rotation, (Vec3){0, 0, shape->half.z});
    reach = vec3_mul(vec3_add(vec3_add(vec3_abs(x), vec3_abs(y)), vec3_abs(z)), 1 + 1e-12);
  }
  return box_around(pose->position, reach);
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

static double sphere_entry(Vec3 from, Vec3 way, double reach) {
  double nearest = -vec3_dot(from, way) / vec3_square(way);
  double depth = reach * reach - vec3_square(vec3_add_scaled(from, way, nearest));
  return depth >= 0 ? nearest - sqrt(depth / vec3_square(way)) : INFINITY;
}

// Newton's method. The distance to a convex shape is convex, so no step overshoots.
static double box_entry(const Shape *shape, Vec3 from, Vec3 way, double reach) {
  double close = reach + 4 * DBL_EPSILON * (vec3_extent(from) + vec3_extent(way)), fraction = 0;
  for (int i = 0; i < 64; i++) {
    Vec3 excess = shape_excess(shape, vec3_add_scaled(from, way, fraction));
    if (vec3_square(excess) <= close * close) break;
    fraction += closing_time(excess, way, reach);
    if (fraction > 1) return INFINITY;
  }
  return fraction;
}

double shape_entry(const Shape *shape, const Pose *pose, Vec3 from, Vec3 to, double radius) {
  from = shape_local(shape, pose, from);
  to = shape_local(shape, pose, to);
  Vec3 way = vec3_sub(to, from), last_excess = shape_excess(shape, to);
  double reach = shape->radius + radius;
  // Signs decide which piece has the touch, since a root near a cut can round to either side.
  bool ends_inside = vec3_square(last_excess) <= reach * reach;
  bool passes = vec3_dot(shape_excess(shape, from), way) < 0 && vec3_dot(last_excess, way) > 0;
  if (!ends_inside && !passes) return INFINITY;
  double fraction =
      shape->is_box ? box_entry(shape, from, way, reach) : sphere_entry(from, way, reach);
  return fraction <= 1 ? greater(fraction, 0) : ends_inside ? 1 : INFINITY;
}
