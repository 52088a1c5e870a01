// Axis-aligned boxes.
#ifndef RICOCHET_BOX_H
#define RICOCHET_BOX_H

#include "../math/vec3.h"

// Stands in for a length of zero where that would divide or compare badly.
#define TINY 1e-30

typedef struct {
  Vec3 min, max;
} Box;

INLINE Box box_around(Vec3 center, Vec3 reach) {
  return (Box){vec3_sub(center, reach), vec3_add(center, reach)};
}

INLINE Box box_grown(Box box, double margin) {
  return (Box){vec3_sub(box.min, vec3_all(margin)), vec3_add(box.max, vec3_all(margin))};
}

INLINE Box box_union(Box a, Box b) { return (Box){vec3_min(a.min, b.min), vec3_max(a.max, b.max)}; }

INLINE bool box_contains(Box outer, Box inner) {
  return vec3_least(vec3_min(vec3_sub(inner.min, outer.min), vec3_sub(outer.max, inner.max))) >= 0;
}

INLINE bool box_overlaps(Box a, Box b) {
  return vec3_least(vec3_min(vec3_sub(a.max, b.min), vec3_sub(b.max, a.min))) >= 0;
}

INLINE double box_scale(Box box) { return greater(vec3_extent(box.min), vec3_extent(box.max)); }

#endif
