// Boxes that are aligned with the axes, and the flat axes of a 2D game.
#ifndef RICOCHET_BOX_H
#define RICOCHET_BOX_H

#include "../math/vec3.h"
#include "../platform/lanes.h"

// Of a coordinate, size, speed or acceleration. Their fourth powers stay far from overflow.
#define LARGEST 1e9

// No index.
#define NONE UINT32_MAX

typedef struct {
  Vec3 min, max;
} Box;

INLINE Box box_around(Vec3 center, Vec3 half) {
  return (Box){vec3_sub(center, half), vec3_add(center, half)};
}

INLINE Box box_between(Vec3 a, Vec3 b) { return (Box){vec3_min(a, b), vec3_max(a, b)}; }
INLINE Box box_union(Box a, Box b) { return (Box){vec3_min(a.min, b.min), vec3_max(a.max, b.max)}; }
INLINE Box box_grown(Box box, Vec3 by) {
  return (Box){vec3_sub(box.min, by), vec3_add(box.max, by)};
}
INLINE Box box_empty(void) { return (Box){vec3_all(INFINITY), vec3_all(-INFINITY)}; }
INLINE Vec3 box_size(Box box) { return vec3_sub(box.max, box.min); }
INLINE double box_scale(Box box) { return greater(vec3_extent(box.min), vec3_extent(box.max)); }

// Of equals, y is preferred, and then z.
INLINE int box_thinnest_axis(Box box) {
  Vec3 size = box_size(box);
  return size.y <= lesser(size.x, size.z) ? 1 : size.z <= size.x ? 2 : 0;
}

// The two that are left when one is looked along.
INLINE void axes_across(int axis, int axes[2]) {
  axes[0] = axis == 0;
  axes[1] = axis == 2 ? 1 : 2;
}

// A bit for each of x, y and z along which nothing moves.
typedef uint8_t FlatAxes;

// 0 along each flat axis, and 1 along the others.
INLINE Vec3 free_axes(FlatAxes flat) {
  static const Vec3 masks[] = {{1, 1, 1}, {0, 1, 1}, {1, 0, 1}, {0, 0, 1},
                               {1, 1, 0}, {0, 1, 0}, {1, 0, 0}, {0, 0, 0}};
  return masks[flat];
}

// Drops the components along the flat axes.
INLINE Vec3 flatten(Vec3 v, FlatAxes flat) {
  return vec3_add(vec3_scale(v, free_axes(flat)), VEC3_ZERO); // the sum turns -0 into 0
}

// The normal of the plane of play, or up if there is none.
INLINE Vec3 upright_axis(FlatAxes flat) {
  return vec3_axis(flat & 2 || !flat ? 1 : flat & 4 ? 2 : 0);
}

// Two of a vector's components.
INLINE Double2 vector_along(const int axes[2], const Vec3 *v) {
  const char *bytes = (const char *)v;
  return double2_of(*(const double *)(bytes + (size_t)axes[0] * sizeof(double)),
                    *(const double *)(bytes + (size_t)axes[1] * sizeof(double)));
}

#endif
