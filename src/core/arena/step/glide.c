#include "glide.h"

#include "changes.h"

void jump_target(Arena *arena, uint32_t slot, const Motion *motion, uint32_t serial) {
  Target *target = &arena->targets.items[slot];
  disturb_support(arena, slot);
  targets_jump(&arena->targets, slot, arena->clock.time, motion, serial);
  if (!motion->path) arena_release(arena, &target->refs[REF_PATH]);
  notify_locked(arena, slot, false);
}

static void begin_glide(Arena *arena, uint32_t slot) {
  Targets *targets = &arena->targets;
  Target *target = &targets->items[slot];
  Glide *glide = &targets->glides[slot];
  double now = arena->clock.time, end = arena->clock.step_end;
  Pose from = target->motion.path || !motion_is_still(&target->motion)
                  ? motion_at(&target->motion, now, true).pose
                  : target->motion.pose;
  // What would be faster than anything may go is a jump.
  double distance = vec3_extent(vec3_sub(glide->destination.position, from.position)) +
                    target->shape.bounding_radius;
  if (end - now <= tie_span(now) || distance >= (end - now) * LARGEST * LARGEST) {
    Motion still = motion_still(glide->destination, arena->space.flat);
    jump_target(arena, slot, &still, glide->serial);
    target_set(target, TARGET_SCRIPTED);
    return;
  }
  disturb_support(arena, slot);
  bool was_scripted = target_has(target, TARGET_SCRIPTED);
  glide->end = glide->destination;
  motion_glide(&target->motion, &from, &glide->destination, now, end);
  arena_release(arena, &target->refs[REF_PATH]);
  target_clear(target, TARGET_MOVED | TARGET_ARRIVED);
  target_set(target, TARGET_GLIDING | TARGET_SCRIPTED);
  targets_note_change(targets, slot, now);
  targets_enlist(targets, LIST_WATCHED, slot);
  if (!was_scripted) notify_locked(arena, slot, false);
}

void begin_glides(Arena *arena) {
  Targets *targets = &arena->targets;
  for (uint32_t i = 0; i < targets->list_counts[LIST_MOVED]; i++) {
    uint32_t slot = targets->lists[LIST_MOVED][i];
    if (target_has(targets_delist(targets, LIST_MOVED, slot), TARGET_MOVED))
      begin_glide(arena, slot);
  }
  if (targets->list_counts[LIST_MOVED] > 0)
    arena->stepper.segment_end = -INFINITY; // even a step of 0 is screened
  targets->list_counts[LIST_MOVED] = 0;
  if (arena->clock.step_end == arena->clock.time) return;
  // One that has not glided again needs a box that stands still, and in time another tree.
  for (uint32_t i = 0; i < targets->list_counts[LIST_WATCHED]; i++) {
    uint32_t slot = targets->lists[LIST_WATCHED][i];
    if (!target_is_in(&targets->items[slot], GLIDING_GROUPS)) continue;
    targets_enlist(targets, LIST_STALE, slot);
    targets_enlist(targets, LIST_CHANGED, slot);
  }
}

void end_glides(Arena *arena) {
  Targets *targets = &arena->targets;
  for (uint32_t i = 0; i < targets->list_counts[LIST_WATCHED]; i++) {
    uint32_t slot = targets->lists[LIST_WATCHED][i];
    Target *target = &targets->items[slot];
    if (!target_has(target, TARGET_GLIDING)) continue;
    disturb_support(arena, slot);
    target_clear(target, TARGET_GLIDING);
    target->motion = motion_still(targets->glides[slot].end, arena->space.flat);
    // Its box still holds it, and the next step tells the bullets.
    targets_note_change_quietly(targets, slot, arena->clock.time);
  }
}
