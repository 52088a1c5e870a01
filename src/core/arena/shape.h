// The geometry of one target. Every shape is a box with rounded edges: a sphere's box is a point.
#ifndef RICOCHET_SHAPE_H
#define RICOCHET_SHAPE_H

#include "../math/quat.h"
#include "box.h"

typedef struct {
  Vec3 half;
  double radius;
  bool is_box;
} Shape;

typedef struct {
  Vec3 position;
  Quat rotation; // unit
} Pose;

INLINE Vec3 shape_local(const Shape *shape, const Pose *pose, Vec3 point) {
  Vec3 offset = vec3_sub(point, pose->position);
  return shape->is_box ? quat_rotate(quat_inverse(pose->rotation), offset) : offset;
}

// The way to a local point from the nearest point of the box. The box is a hair larger than given,
// so that rounding in a rotation cannot lift a flat one out of the plane of play.
INLINE Vec3 shape_excess(const Shape *shape, Vec3 local) {
  if (!shape->is_box) return local;
  Vec3 half = vec3_add(shape->half, vec3_all(1e-14 * vec3_greatest(shape->half)));
  return vec3_sub(local, vec3_min(vec3_max(local, vec3_negate(half)), half));
}

// Whether a ball of this radius touches the shape.
INLINE bool shape_touches(const Shape *shape, const Pose *pose, Vec3 center, double radius) {
  double reach = shape->radius + radius;
  return vec3_square(shape_excess(shape, shape_local(shape, pose, center))) <= reach * reach;
}

// From the surface; negative inside a sphere and 0 inside a box.
INLINE double shape_distance(const Shape *shape, const Pose *pose, Vec3 point) {
  return vec3_length(shape_excess(shape, shape_local(shape, pose, point))) - shape->radius;
}

INTERNAL Vec3 box_reach(const Vec3 *half, const Quat *rotation);

INLINE Box shape_bounds(const Shape *shape, const Pose *pose) {
  return box_around(pose->position, shape->is_box ? box_reach(&shape->half, &pose->rotation)
                                                  : vec3_all(shape->radius));
}

// These two take local coordinates, and give the fraction of `way` at which it comes within reach.
INTERNAL double box_entry(const Shape *shape, Vec3 from, Vec3 way, double reach);

INLINE double sphere_entry(Vec3 from, Vec3 way, double reach) {
  double nearest = -vec3_dot(from, way) / vec3_square(way);
  double depth = reach * reach - vec3_square(vec3_add_scaled(from, way, nearest));
  return depth >= 0 ? nearest - sqrt(depth / vec3_square(way)) : INFINITY;
}

// How far from `from` to `to`, 0 to 1, a ball that starts clear first touches; else INFINITY. Cut a
// line anywhere, and only one of the pieces reports the touch.
INLINE double shape_entry(const Shape *shape, const Pose *pose, Vec3 from, Vec3 to, double radius) {
  from = shape_local(shape, pose, from);
  to = shape_local(shape, pose, to);
  Vec3 way = vec3_sub(to, from), last_excess = shape_excess(shape, to);
  double reach = shape->radius + radius;
  // Signs decide which piece has the touch, since a root near a cut can round to either side.
  bool ends_inside = vec3_square(last_excess) <= reach * reach;
  bool passes = vec3_dot(last_excess, way) > 0 && vec3_dot(shape_excess(shape, from), way) < 0;
  if (!ends_inside && !passes) return INFINITY;
  double fraction =
      shape->is_box ? box_entry(shape, from, way, reach) : sphere_entry(from, way, reach);
  return fraction <= 1 ? greater(fraction, 0) : ends_inside ? 1 : INFINITY;
}

// When a ball that is clear would touch, if the nearest surface were a plane; else INFINITY.
INTERNAL double shape_closing_time(const Shape *shape, const Pose *pose, Vec3 center, Vec3 velocity,
                                   double radius);

#endif
