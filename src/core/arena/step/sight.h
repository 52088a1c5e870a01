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

INLINE IndexContext index_context(const Arena *arena) {
  return (IndexContext){arena->clock.time, arena->clock.step_end,
                        arena->storage.capacity[STORE_NODES], arena->space.flat};
}

// The groups of which the index can rule nothing out, for a search that begins at `time`.
INLINE Groups groups_without_bounds(const Arena *arena, Sight sight, double time) {
  if (UNLIKELY(sight == SIGHT_FORECAST)) return arena->index.present & MOVING_GROUPS;
  return sight == SIGHT_FLIGHT && time < arena->clock.time ? arena->index.present & GLIDING_GROUPS
                                                           : 0;
}

// A ball that goes by `way` in no time, among targets that are where they are now.
INLINE Chord chord_now(const Arena *arena, Vec3 from, Vec3 way, double radius) {
  return (Chord){from, way, arena->clock.time, 0, radius};
}

// Makes the index cover the present, and the past of any late bullet.
INLINE void refresh_index(Arena *arena) {
  TargetIndex *index = &arena->index;
  IndexContext context = index_context(arena);
  if (UNLIKELY(index->horizon <= context.now)) {
    double window = index_has(index, MOVING_GROUPS) ? index->window : STILL_WINDOW;
    index_set_window(index, &arena->targets, &context, context.now,
                     context.now + window + tie_span(context.now));
  }
  if (UNLIKELY(arena->targets.list_counts[LIST_STALE] > 0))
    index_update(index, &arena->targets, &context);
  if (UNLIKELY(arena->stepper.late_from < index->from))
    index_set_window(index, &arena->targets, &context, arena->stepper.late_from, index->horizon);
}

#endif
