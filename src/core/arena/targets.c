#include "targets.h"

Id target_add(Arena *arena, Shape shape, Pose pose, uint32_t layers, DataSlot data) {
  uint32_t index = arena->used[TARGETS]++;
  pose.position = flat_point(arena, pose.position);
  arena->targets[index] = (Target){.shape = shape,
                                   .layers = layers,
                                   .data = data,
                                   .from_step = {arena->step + 1, INT64_MAX, INT64_MAX},
                                   .poses = {pose}};
  arena->target_count++;
  tree_add(&arena->target_tree, index, shape_bounds(&shape, &pose));
  return arena->target_ids[index] = arena->next_id++;
}

// With a margin, so that a swimming fish stays in its leaf for some frames.
static Box roomy_bounds(const Target *target) {
  double margin = (target->shape.radius + vec3_greatest(target->shape.half)) / 2;
  return box_grown(shape_bounds(&target->shape, &target->poses[0]), margin);
}

void target_move(Arena *arena, uint32_t index, Vec3 position, const Quat *rotation) {
  Target *target = &arena->targets[index];
  if (target->from_step[0] <= arena->step) {
    UNROLLED for (int i = POSE_HISTORY - 1; i > 0; i--) {
      target->from_step[i] = target->from_step[i - 1];
      target->poses[i] = target->poses[i - 1];
    }
  }
  target->from_step[0] = arena->step + 1;
  target->poses[0].position = flat_point(arena, position);
  if (rotation) target->poses[0].rotation = *rotation;
  if (box_contains(tree_box(&arena->target_tree, index),
                   shape_bounds(&target->shape, target->poses)))
    return;

  Box bounds = roomy_bounds(target);
  const Pose *in_flight = target_pose(target, arena->step);
  if (in_flight && (arena->queue_length > 0 || arena->event_state != NO_EVENT)) {
    bounds = box_union(bounds, shape_bounds(&target->shape, in_flight));
    arena->any_stretched = target->stretched = true;
  }
  tree_move(&arena->target_tree, index, bounds);
}

void target_remove(Arena *arena, uint32_t index) {
  arena->targets[index].gone = true;
  arena->target_count--;
  tree_remove(&arena->target_tree, index);
}

void tighten_targets(Arena *arena) {
  for (uint32_t i = 0; arena->any_stretched && i < arena->used[TARGETS]; i++) {
    Target *target = &arena->targets[i];
    if (target->stretched && !target->gone) tree_move(&arena->target_tree, i, roomy_bounds(target));
    target->stretched = false;
  }
  arena->any_stretched = false;
}

void compact_targets(Arena *arena) {
  uint32_t kept = 0;
  arena->grid.laid = false;
  arena->target_tree.root = NONE;
  for (uint32_t i = 0; i < arena->used[TARGETS]; i++) {
    if (arena->targets[i].gone) continue;
    arena->targets[kept] = arena->targets[i];
    arena->target_ids[kept] = arena->target_ids[i];
    tree_add(&arena->target_tree, kept++, tree_box(&arena->target_tree, i));
  }
  arena->used[TARGETS] = kept;
}
