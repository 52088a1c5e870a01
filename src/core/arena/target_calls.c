// The calls that add, read and change targets.
#include "step/changes.h"
#include "step/glide.h"
#include "step/sight.h"

static Motion motion_of(const Arena *arena, const Itinerary *itinerary, Quat rotation) {
  Motion motion =
      motion_still((Pose){flat_point(arena, itinerary->position), rotation}, arena->space.flat);
  motion.path = itinerary->path;
  motion.velocity = flat_vector(arena, itinerary->velocity);
  motion.waits = !isnan(itinerary->start);
  motion.start = motion.waits ? itinerary->start : arena->clock.time;
  motion.rate = itinerary->rate;
  motion.loops = itinerary->loops;
  if (!vec3_is_zero(itinerary->nose)) motion_face_forward(&motion, itinerary->nose);
  return motion;
}

bool arena_has_target(const Arena *arena, Id id) {
  return targets_find(&arena->targets, id) != NONE;
}

Id arena_add_target(Arena *arena, const TargetOptions *options) {
  insert_target(arena, arena->next_id, options,
                motion_of(arena, &options->itinerary, options->rotation));
  return arena->next_id++;
}

bool arena_remove_target(Arena *arena, Id id) {
  uint32_t slot = targets_find(&arena->targets, id);
  if (slot != NONE) remove_target(arena, slot);
  return slot != NONE;
}

static void view_target(const Arena *arena, uint32_t slot, TargetView *view) {
  const Target *target = &arena->targets.items[slot];
  Motion scratch;
  const Motion *motion = seen_motion(
      arena, target_has(target, TARGET_MOVED) ? SIGHT_FROZEN : SIGHT_FLIGHT, slot, &scratch);
  Placement placed = motion_at(motion, arena->clock.time, true);
  view->id = target->id;
  view->shape = target->shape;
  view->pose = placed.pose;
  view->velocity = vec3_add(placed.velocity, VEC3_ZERO);
  const Motion *own = &target->motion;
  Vec3 own_velocity = target_has(target, TARGET_GLIDING) ? VEC3_ZERO : own->velocity;
  view->own_motion = (Itinerary){own->pose.position, own_velocity, own->path, VEC3_ZERO,
                                 own->start,         own->rate,    own->loops};
  view->is_solid = target_has(target, TARGET_SOLID);
  view->has_size = target_has(target, TARGET_HAS_SIZE);
  view->layers = target->layers;
  memcpy(view->refs, target->refs, sizeof view->refs);
}

bool arena_view_target(const Arena *arena, Id id, TargetView *view) {
  uint32_t slot = targets_find(&arena->targets, id);
  if (slot != NONE) view_target(arena, slot, view);
  return slot != NONE;
}

bool arena_next_target(const Arena *arena, Id id, TargetView *view) {
  uint32_t slot = directory_first_from(&arena->targets.targets, id);
  if (slot != NONE) view_target(arena, slot, view);
  return slot != NONE;
}

INLINE Pose present_pose(const Arena *arena, uint32_t slot) {
  return targets_pose(&arena->targets, slot, arena->clock.time);
}

static void jump_now(Arena *arena, uint32_t slot, Motion motion) {
  jump_target(arena, slot, &motion, targets_next_serial(&arena->targets));
}

bool arena_follow(Arena *arena, Id id, const Itinerary *itinerary, Ref path) {
  uint32_t slot = targets_find(&arena->targets, id);
  if (slot == NONE) return false;
  jump_now(arena, slot, motion_of(arena, itinerary, present_pose(arena, slot).rotation));
  Ref *ref = &arena->targets.items[slot].refs[REF_PATH];
  arena_release(arena, ref);
  *ref = path;
  return true;
}

bool arena_move_target(Arena *arena, Id id, Vec3 position, const Quat *rotation) {
  Targets *targets = &arena->targets;
  uint32_t slot = targets_find(targets, id);
  if (slot == NONE) return false;
  Target *target = &targets->items[slot];
  bool keeps_rotation = !target_has(target, TARGET_MOVED) && !target->motion.faces_forward &&
                        vec3_is_zero(target->motion.spin);
  Pose pose = {flat_point(arena, position),
               rotation         ? *rotation
               : keeps_rotation ? target->motion.pose.rotation
               : target_has(target, TARGET_GLIDING) && !target_has(target, TARGET_MOVED)
                   ? targets->glides[slot].end.rotation
                   : present_pose(arena, slot).rotation};
  if (target_has(target, TARGET_UNSEEN) &&
      target->added == arena->clock.time) { // it has had no step yet
    jump_now(arena, slot, motion_still(pose, arena->space.flat));
    return true;
  }
  targets->glides[slot].destination = pose;
  targets->glides[slot].serial = targets_next_serial(targets);
  target_set(target, TARGET_MOVED);
  targets_enlist(targets, LIST_MOVED, slot);
  targets_enlist(targets, LIST_STALE, slot);
  return true;
}

// Goes on from a pose in a straight line.
static Motion linear_motion(const Arena *arena, Pose pose, Vec3 velocity, double rate) {
  Motion motion = motion_still(pose, arena->space.flat);
  motion.velocity = velocity;
  motion.start = arena->clock.time;
  motion.rate = rate;
  return motion;
}

bool arena_set_target_position(Arena *arena, Id id, Vec3 position) {
  uint32_t slot = targets_find(&arena->targets, id);
  if (slot == NONE) return false;
  const Target *target = &arena->targets.items[slot];
  Pose pose = {flat_point(arena, position), present_pose(arena, slot).rotation};
  bool keeps_going = !target->motion.path && !target_has(target, TARGET_MOVED | TARGET_GLIDING);
  Motion motion = linear_motion(arena, pose, keeps_going ? target->motion.velocity : VEC3_ZERO,
                                keeps_going ? target->motion.rate : 1);
  motion.waits = keeps_going && target->motion.waits && target->motion.start > motion.start;
  if (motion.waits) motion.start = target->motion.start;
  jump_now(arena, slot, motion);
  return true;
}

// For a motion that goes on from where the target is.
static void change_motion(Arena *arena, uint32_t slot, const Motion *motion) {
  Target *target = &arena->targets.items[slot];
  disturb_support(arena, slot);
  target->motion = *motion;
  if (!motion->path) arena_release(arena, &target->refs[REF_PATH]);
  target_clear(target, TARGET_GLIDING);
  targets_note_change(&arena->targets, slot, arena->clock.time);
  notify_locked(arena, slot, false);
}

bool arena_set_target_velocity(Arena *arena, Id id, Vec3 velocity) {
  uint32_t slot = targets_find(&arena->targets, id);
  if (slot == NONE) return false;
  Motion motion = linear_motion(arena, present_pose(arena, slot), flat_vector(arena, velocity), 1);
  if (target_has(&arena->targets.items[slot], TARGET_MOVED))
    jump_now(arena, slot, motion);
  else
    change_motion(arena, slot, &motion);
  return true;
}

bool arena_set_rate(Arena *arena, Id id, double rate) {
  uint32_t slot = targets_find(&arena->targets, id);
  if (slot == NONE) return false;
  const Target *target = &arena->targets.items[slot];
  Motion motion = target->motion;
  if (rate == motion.rate || target_has(target, TARGET_GLIDING)) return true;
  motion_set_rate(&motion, arena->clock.time, rate);
  change_motion(arena, slot, &motion);
  return true;
}

bool arena_set_layers(Arena *arena, Id id, uint32_t layers) {
  uint32_t slot = targets_find(&arena->targets, id);
  if (slot == NONE) return false;
  disturb_support(arena, slot);
  targets_set_layers(&arena->targets, slot, arena->clock.time, layers);
  return true;
}

bool arena_distance(const Arena *arena, Id id, Vec3 point, double time, double *distance) {
  uint32_t slot = targets_find(&arena->targets, id), part;
  if (slot == NONE) return false;
  Motion scratch;
  Pose pose = motion_at(seen_motion(arena, SIGHT_FORECAST, slot, &scratch),
                        isnan(time) ? arena->clock.time : time, true)
                  .pose;
  *distance = shape_proximity(&arena->targets.items[slot].shape, &pose, arena->space.flat,
                              flat_point(arena, point), &part)
                  .distance;
  return true;
}
