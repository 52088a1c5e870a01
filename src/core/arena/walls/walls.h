// The endless planes, in the order that they were added.
#ifndef RICOCHET_WALLS_H
#define RICOCHET_WALLS_H

#include "../../geometry/trajectory.h"
#include "../types.h"

typedef struct {
  Plane plane;
  double added;
  Id key;
  Ref name;
} Wall;

typedef struct {
  Wall *items;
  uint32_t count;
} Walls;

typedef struct {
  double after; // seconds into the leg; INFINITY for never
  uint32_t wall;
} WallAhead;

// When a ball that began a leg at `start` meets a wall, which stops nothing before it was added.
// `allowance` is how far it may sink in.
static NOINLINE double wall_time(const Wall *wall, Trajectory t, double start, double duration,
                                 double radius, double allowance) {
  double wait = greater(wall->added - start, 0);
  if (wait > 0) t = trajectory_from(&t, wait);
  double gap = plane_gap(&wall->plane, t.origin, radius);
  return wait + time_to_plane(&t, wall->plane.normal,
                              allowance > 0 ? greater(gap, 0) + allowance : gap,
                              greater(duration - wait, 0));
}

// The same bits as vec3_dot gives for each.
INLINE Double2 dots_with(const Plane *a, const Plane *b, Vec3 v) {
  Double2 sum =
      double2_add_scaled(double2_mul(double2_of(a->normal.x, b->normal.x), double2_all(v.x)),
                         double2_of(a->normal.y, b->normal.y), v.y);
  return double2_add_scaled(sum, double2_of(a->normal.z, b->normal.z), v.z);
}

INLINE void keep_first_wall(WallAhead *first, double after, uint32_t wall) {
  first->wall ^= (first->wall ^ wall) & (0U - (after < first->after));
  first->after = lesser(after, first->after);
}

INLINE WallAhead walls_ahead(const Walls *walls, const Trajectory *t, double start, double duration,
                             double radius, double allowance) {
  WallAhead first = {INFINITY, 0};
  const Wall *items = walls->items;
  uint32_t count = walls->count;
  if (count == 0) return first;
  if (!t->curved && allowance == 0 && items[count - 1].added <= start) {
    for (uint32_t i = 0; i < count; i += 2) {
      const Plane *a = &items[i].plane, *b = &items[i + (i + 1 < count)].plane;
      Double2 gaps =
          double2_sub(double2_sub(dots_with(a, b, t->origin), double2_of(a->offset, b->offset)),
                      double2_all(radius));
      Double2 times = line_times_to_planes(t->velocity, dots_with(a, b, t->velocity), gaps);
      keep_first_wall(&first, double2_lane(times, 0), i);
      keep_first_wall(&first, double2_lane(times, 1), i + 1);
    }
    return first;
  }
  double reach = t->curved ? trajectory_reach(t, duration) : INFINITY;

  for (uint32_t i = 0; i < count; i++)
    if (!(plane_gap(&items[i].plane, t->origin, radius) > reach))
      keep_first_wall(&first, wall_time(&items[i], *t, start, duration, radius, allowance), i);
  return first;
}

// The index of the first whose key is at least `key`, or the count.
INLINE uint32_t walls_first_from(const Walls *walls, Id key) {
  uint32_t index = 0;
  while (index < walls->count && walls->items[index].key < key) index++;
  return index;
}

INLINE void walls_remove(Walls *walls, uint32_t index) {
  memmove(&walls->items[index], &walls->items[index + 1], (--walls->count - index) * sizeof(Wall));
}

#endif
