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
static NOINLINE double any_wall_time(const Wall *wall, Trajectory t, double start, double duration,
                                     double radius, double allowance) {
  double wait = greater(wall->added - start, 0);
  if (wait > 0) t = trajectory_from(&t, wait);
  double gap = plane_gap(&wall->plane, t.origin, radius);
  return wait + time_to_plane(&t, wall->plane.normal,
                              allowance > 0 ? greater(gap, 0) + allowance : gap,
                              greater(duration - wait, 0));
}

INLINE double wall_time(const Wall *wall, const Trajectory *t, double start, double duration,
                        double radius, double allowance) {
  if (UNLIKELY(t->curved || wall->added > start || allowance > 0))
    return any_wall_time(wall, *t, start, duration, radius, allowance);
  return time_to_plane(t, wall->plane.normal, plane_gap(&wall->plane, t->origin, radius), duration);
}

INLINE WallAhead walls_ahead(const Walls *walls, const Trajectory *t, double start, double duration,
                             double radius, double allowance) {
  WallAhead first = {INFINITY, 0};
  double reach = t->curved ? trajectory_reach(t, duration) : INFINITY;
  for (uint32_t i = 0; i < walls->count; i++) {
    if (t->curved && plane_gap(&walls->items[i].plane, t->origin, radius) > reach) continue;
    double after = wall_time(&walls->items[i], t, start, duration, radius, allowance);
    first.wall ^= (first.wall ^ i) & (0U - (after < first.after));
    first.after = lesser(after, first.after);
  }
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
