// Targets: where each stands at each step, and their index.
#ifndef RICOCHET_TARGETS_H
#define RICOCHET_TARGETS_H

#include "storage.h"

// Needs room in TARGETS.
INTERNAL Id target_add(Arena *arena, Shape shape, Pose pose, uint32_t layers, DataSlot data);

// Queries see the move at once, and flights from the next step. The rotation may be NULL.
INTERNAL void target_move(Arena *arena, uint32_t index, Vec3 position, const Quat *rotation);
INTERNAL void target_remove(Arena *arena, uint32_t index);

INTERNAL void compact_targets(Arena *arena);
INTERNAL void tighten_targets(Arena *arena);

// Where the target stands in this step or the last; NULL if it had not been added.
INLINE const Pose *target_pose(const Target *target, int64_t step) {
  for (int i = 0; i < POSE_HISTORY; i++)
    if (target->from_step[i] <= step) return &target->poses[i];
  return NULL;
}

#endif
