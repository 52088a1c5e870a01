#include "shape.h"

#include "../math/hash.h"
#include "../platform/assertions.h"

STATIC_ASSERT(a_part_is_only_numbers, sizeof(Part) == 11 * sizeof(double));

Compound compound_of(const Part *parts, uint32_t count) {
  ASSERT(count >= 1 && count <= MAX_PARTS);
  return (Compound){parts, count,
                    hash_numbers(HASH_SEED, (const double *)parts, 11 * (size_t)count)};
}

Shape shape_of(const Compound *compound, Vec3 half, double radius) {
  Shape shape = {compound, half, radius, vec3_length(half) + radius};
  for (uint32_t i = 0; compound && i < compound->count; i++) {
    const Part *part = &compound->parts[i];
    double reach = vec3_length(part->pose.position) + vec3_length(part->half) + part->radius;
    shape.bounding_radius = greater(shape.bounding_radius, reach);
  }
  return shape;
}

static double half_thickness(Vec3 half, double radius) {
  return greater(vec3_least(half), 1e-3 * vec3_greatest(half)) + radius;
}

double shape_half_thickness(const Shape *shape) {
  if (!shape->compound) return half_thickness(shape->half, shape->radius);
  double least = INFINITY;
  for (uint32_t i = 0; i < shape->compound->count; i++) {
    const Part *part = &shape->compound->parts[i];
    least = lesser(least, half_thickness(part->half, part->radius));
  }
  return least;
}

Vec3 shape_extents(const Shape *shape, Quat rotation) {
  if (shape_is_sphere(shape)) return vec3_all(shape->radius);
  Vec3 extents = VEC3_ZERO;
  Pose pose = {VEC3_ZERO, rotation};
  for (uint32_t part = 0; part < shape_part_count(shape); part++) {
    Collider c = shape_collider(shape, part, &pose, 0);
    Vec3 reach = vec3_add(vec3_abs(c.center), vec3_all(c.radius));
    for (int i = 0; i < 3; i++) reach = vec3_add_scaled(reach, vec3_abs(c.axes[i]), c.half[i]);
    extents = vec3_max(extents, reach);
  }
  return extents;
}

static void set_axes(Vec3 axes[3], Quat q) {
  double x = q.v.x, y = q.v.y, z = q.v.z, w = q.w;
  axes[0] = (Vec3){1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)};
  axes[1] = (Vec3){2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)};
  axes[2] = (Vec3){2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)};
}

Collider shape_collider(const Shape *shape, uint32_t part, const Pose *pose, FlatAxes flat) {
  ASSERT(part < shape_part_count(shape));
  Part placed = {*pose, shape->half, shape->radius};
  if (shape->compound) {
    placed = shape->compound->parts[part];
    Vec3 offset = flatten(quat_rotate(pose->rotation, placed.pose.position), flat);
    placed.pose =
        (Pose){vec3_add(pose->position, offset), quat_mul(pose->rotation, placed.pose.rotation)};
  }
  Collider c;
  c.radius = placed.radius;
  c.is_sphere = vec3_greatest(placed.half) == 0;
  c.endless = 0;
  collider_move(&c, placed.half, placed.pose.position);
  set_axes(c.axes, placed.pose.rotation);
  UNROLLED for (int i = 0; i < 3; i++) {
    double across = flat ? vec3_square(vec3_sub(c.axes[i], flatten(c.axes[i], flat))) : 0;
    c.endless |= (unsigned)(across > ALIGNED_COSINE) << i;
  }
  return c;
}

void collider_excess(const Collider *c, Vec3 point, double excess[3], double side[3]) {
  Vec3 offset = vec3_sub(point, c->center);
  UNROLLED for (int i = 0; i < 3; i++) {
    double along = vec3_dot(c->axes[i], offset);
    // To a point in the very plane of a flat box, that box is a 2D one.
    bool in_plane = c->radius == 0 && c->half[i] <= 16 * c->skin && fabs(along) <= c->skin / 4;
    excess[i] = in_plane || c->endless >> i & 1 ? -INFINITY : fabs(along) - c->half[i];
    side[i] = copysign(1, along);
  }
}

// `outward` leads to the point from the nearest one of the box that is rounded.
INLINE Proximity rounded(Vec3 outward, double radius) {
  double length = vec3_length(outward);
  return (Proximity){length - radius, length > 0 ? vec3_mul(outward, 1 / length) : VEC3_ZERO,
                     length};
}

Proximity collider_proximity(const Collider *c, Vec3 point) {
  Vec3 outward = vec3_sub(point, c->center);
  if (!c->is_sphere) {
    double excess[3], side[3];
    collider_excess(c, point, excess, side);
    if ((excess[0] > 0) + (excess[1] > 0) + (excess[2] > 0) <= 1) {
      int face = excess[0] >= greater(excess[1], excess[2]) ? 0 : excess[1] >= excess[2] ? 1 : 2;
      if (excess[face] == -INFINITY) return (Proximity){-collider_size(c), VEC3_ZERO, INFINITY};
      return (Proximity){excess[face] - c->radius, vec3_mul(c->axes[face], side[face]), INFINITY};
    }
    outward = VEC3_ZERO;
    UNROLLED for (int i = 0; i < 3; i++) outward =
        vec3_add_scaled(outward, c->axes[i], side[i] * greater(excess[i], 0));
  }
  return rounded(outward, c->radius);
}

Proximity shape_proximity(const Shape *shape, const Pose *pose, FlatAxes flat, Vec3 point,
                          uint32_t *part) {
  *part = 0;
  if (shape_is_sphere(shape)) return rounded(vec3_sub(point, pose->position), shape->radius);
  Proximity nearest = {INFINITY, VEC3_ZERO, 0};
  for (uint32_t i = 0; i < shape_part_count(shape); i++) {
    Collider collider = shape_collider(shape, i, pose, flat);
    Proximity proximity = collider_proximity(&collider, point);
    if (proximity.distance >= nearest.distance) continue;
    nearest = proximity;
    *part = i;
  }
  return nearest;
}
