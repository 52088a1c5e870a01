// The geometry of one target. Every shape is a box with rounded edges: a sphere's box is a point.
#ifndef RICOCHET_SHAPE_H
#define RICOCHET_SHAPE_H

#include "../quat.h"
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

INTERNAL Box shape_bounds(const Shape *shape, const Pose *pose);

// How far from `from` to `to`, 0 to 1, a ball that starts clear first touches; else INFINITY. Cut a
// line anywhere, and only one of the pieces reports the touch.
INTERNAL double shape_entry(const Shape *shape, const Pose *pose, Vec3 from, Vec3 to,
                            double radius);

// When a ball that is clear would touch, if the nearest surface were a plane; else INFINITY.
INTERNAL double shape_closing_time(const Shape *shape, const Pose *pose, Vec3 center, Vec3 velocity,
                                   double radius);

#endif
