// How a search sees the targets.
#ifndef RICOCHET_SIGHT_H
#define RICOCHET_SIGHT_H

#include "../state.h"

typedef enum {
  SIGHT_FLIGHT,   // as they move. The index covers only the present window
  SIGHT_FORECAST, // by their present motion, at any time to come
  SIGHT_FROZEN,   // standing where they are now
} Sight;

// `scratch` may hold the result.
INLINE const Motion *seen_motion(const Arena *arena, Sight sight, uint32_t slot, Motion *scratch) {
  const Target *target = &arena->targets.items[slot];
  if (sight == SIGHT_FLIGHT) return &target->motion;
  bool is_scripted = target_has(target, TARGET_MOVED | TARGET_GLIDING);
  if (sight == SIGHT_FORECAST && !is_scripted) return &target->motion;
  *scratch =
      motion_still(targets_pose(&arena->targets, slot, arena->clock.time), arena->space.flat);
  return scratch;
}

// The start of a leg, as the walls see it. A frozen search has a clock of its own, and meets them
// all.
INLINE double start_for_walls(Sight sight, double start) {
  return sight == SIGHT_FROZEN ? INFINITY : start;
}

// A sweep that meets every item, for a forecast that looks beyond the index's window.
INLINE void sweep_everything(Sweep *sweep, const Forest *forest) {
  sweep_aim(sweep, forest, VEC3_ZERO, VEC3_ZERO, vec3_all(1e37));
}

INLINE IndexContext index_context(const Arena *arena) {
  return (IndexContext){arena->clock.time, arena->clock.step_end,
                        arena->storage.capacity[STORE_NODES]};
}

// Makes the index cover the present, and the past of any late bullet.
INLINE void refresh_index(Arena *arena) {
  TargetIndex *index = &arena->index;
  IndexContext context = index_context(arena);
  if (index->horizon <= context.now) {
    double window = index_has_any(index, MOVING) ? MOVING_WINDOW : STILL_WINDOW;
    index_set_window(index, &arena->targets, &context, context.now,
                     context.now + window + tie_span(context.now));
  }
  if (arena->targets.list_counts[LIST_STALE] > 0) index_update(index, &arena->targets, &context);
  if (arena->stepper.late_from < index->from)
    index_set_window(index, &arena->targets, &context, arena->stepper.late_from, index->horizon);
}

#endif
