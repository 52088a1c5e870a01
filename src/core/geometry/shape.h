// Shapes, and how far a point is from one. Every shape is made of rounded boxes: a sphere's box is
// a point, and a capsule's is a line.
#ifndef RICOCHET_SHAPE_H
#define RICOCHET_SHAPE_H

#include "../math/quat.h"
#include "box.h"
#include "tolerance.h"

#define MAX_PARTS 64

typedef struct {
  Vec3 position;
  Quat rotation; // unit
} Pose;

typedef struct {
  Pose pose; // in the frame of the whole
  Vec3 half;
  double radius;
} Part;

// Several parts. It never changes, so shapes can share it.
typedef struct {
  const Part *parts;
  uint32_t count;
  uint64_t hash;
} Compound;

typedef struct {
  const Compound *compound; // or else it is the one box below
  Vec3 half;
  double radius;
  double bounding_radius;
} Shape;

// One part, placed in the world.
typedef struct {
  Vec3 center, axes[3];
  double half[3], radius;
  double skin;      // the contact_skin() of its coordinates
  unsigned endless; // a bit for each axis along which it has no faces
  bool is_sphere;
} Collider;

typedef struct {
  double distance; // from the surface; negative inside
  Vec3 normal;     // unit, outwards; zero at the very centre
  double bend;     // the radius of curvature of the points at this distance; INFINITY at a face
} Proximity;

// The parts must outlive the compound.
INTERNAL Compound compound_of(const Part *parts, uint32_t count);
INTERNAL Shape shape_of(const Compound *compound, Vec3 half, double radius);

INLINE uint32_t shape_part_count(const Shape *shape) {
  return shape->compound ? shape->compound->count : 1;
}

INLINE bool shape_is_sphere(const Shape *shape) {
  return !shape->compound && shape->bounding_radius <= shape->radius;
}

// Half the thickness of its thinnest part. A flat part counts as a thousandth of its length.
INTERNAL double shape_half_thickness(const Shape *shape);

// Half the size of the aligned box about its position that holds it.
INTERNAL Vec3 shape_extents(const Shape *shape, Quat rotation);

INTERNAL Collider shape_collider(const Shape *shape, uint32_t part, const Pose *pose,
                                 FlatAxes flat);

// `half` is the part's own.
INLINE void collider_move(Collider *c, Vec3 half, Vec3 center) {
  c->center = center;
  c->skin = contact_skin(vec3_extent(center) + vec3_greatest(half) + c->radius);
  // A sharp box is never thinner than this, or a bullet leaving one face would be meeting the
  // other.
  double least = c->radius > 0 || c->is_sphere ? 0 : 16 * c->skin;
  UNROLLED for (int i = 0; i < 3; i++) c->half[i] = greater(vec3_component(half, i), least);
}

// How far a point is beyond the nearer face on each axis, or -INFINITY where there is none, and
// which side of the centre it is on.
INTERNAL void collider_excess(const Collider *collider, Vec3 point, double excess[3],
                              double side[3]);

INTERNAL Proximity collider_proximity(const Collider *collider, Vec3 point);

// Of the nearest part, whose index it also gives.
INTERNAL Proximity shape_proximity(const Shape *shape, const Pose *pose, FlatAxes flat, Vec3 point,
                                   uint32_t *part);

INLINE double collider_size(const Collider *c) {
  return greater(greater(c->half[0], c->half[1]), c->half[2]) + c->radius;
}

// How near another solid must be to count as touching this one.
INLINE double collider_seam(const Collider *c) {
  double size = collider_size(c);
  return greater(lesser(float_noise(vec3_extent(c->center) + size), WIDEST_SEAM * size),
                 64 * c->skin);
}

#endif
