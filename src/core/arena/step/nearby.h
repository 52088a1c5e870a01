// Finds the bullets that can be in a box between now and the end of the segment.
#ifndef RICOCHET_NEARBY_H
#define RICOCHET_NEARBY_H

#include "../state.h"

// It may be told of a bullet more than once, and of others too, but never of one that is gone.
typedef void BulletVisitor(Arena *arena, uint32_t index, void *context);

// With no more bullets than this, looking at all of them is as quick as any index.
enum { FEW_BULLETS = 256 };

INTERNAL void nearby_visit(Arena *arena, Box box, BulletVisitor *visit, void *context);

// The same until any time, or until a bullet's plan is due. It looks at every bullet.
INTERNAL void nearby_scan(Arena *arena, Box box, double until, BulletVisitor *visit, void *context);

INTERNAL void nearby_insert(Arena *arena, uint32_t index);

INLINE void nearby_note_change(Arena *arena, uint32_t index) {
  if (arena->stepper.bullet_grid.is_laid) nearby_insert(arena, index);
}

INLINE void nearby_forget(Arena *arena) {
  arena->stepper.bullet_grid.is_laid = false;
  arena->stepper.bullet_grid.scans = 0;
}

// Where a bullet can be until a time, unless its leg ends first.
INLINE Box bullet_bounds(const Arena *arena, uint32_t index, double until) {
  const Leg *leg = &arena->bullets.legs[index];
  Trajectory t = bullets_trajectory(&arena->bullets, index);
  until = greater(until, arena->clock.time);
  double from = arena_bullet_time(arena, index) - leg->start,
         to = until + tie_span(until) - leg->start;
  if (t.curved) to = greater(lesser(to, arena->bullets.curves[index].duration), from);
  double margin = 8 * contact_skin(vec3_extent(t.origin) + vec3_extent(t.velocity) * to);
  return box_grown(trajectory_bounds(&t, from, to),
                   vec3_all(arena->kinds.items[leg->kind].options.radius + margin));
}

// What a sample of the bullets does until a time, leaving out the most extreme.
typedef struct {
  Box bounds;
  double reach; // how far a bullet's surface gets from the middle of its bounds
  double speed; // their mean
} Survey;

INTERNAL Survey survey_bullets(const Arena *arena, double until);

#endif
