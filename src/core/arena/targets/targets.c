#include "targets.h"

void directory_compact(Directory *directory) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < directory->used; i++) {
    directory->ids[kept] = directory->ids[i];
    directory->slots[kept] = directory->slots[i];
    kept += directory->slots[i] != NONE;
  }
  ASSERT(kept == directory->live);
  directory->used = kept;
}

INLINE Directory *directory_of(Targets *t, Id id) { return id > 0 ? &t->targets : &t->obstacles; }

void targets_publish(Targets *t, uint32_t slot) {
  Target *target = &t->items[slot];
  target->version = ++t->versions;
  t->arrivals[slot] = target_has(target, TARGET_ARRIVED)
                          ? INFINITY
                          : greater(motion_arrival(&target->motion), target->since);
  t->first_arrival = lesser(t->first_arrival, t->arrivals[slot]);
  if (target_has(target, TARGET_RENEWED)) t->last_renewed = greater(t->last_renewed, target->since);
  t->has_had_still |= motion_is_still(&target->motion);
  targets_enlist(t, LIST_STALE, slot);
  targets_enlist(t, LIST_CHANGED, slot);
}

uint32_t targets_insert(Targets *t, const Target *target) {
  uint32_t slot = t->free_slot == NONE ? t->used++ : t->free_slot;
  uint8_t lists = t->free_slot == NONE ? 0 : t->items[slot].lists;
  if (t->free_slot != NONE) t->free_slot = t->items[slot].first_locked;
  Target *placed = &t->items[slot];
  *placed = *target;
  placed->lists = lists;
  placed->group = NO_GROUP;
  placed->first_locked = NONE;

  Directory *directory = directory_of(t, target->id);
  Id key = target->id > 0 ? target->id : -target->id;
  ASSERT(directory->used == 0 || directory->ids[directory->used - 1] < key);
  directory->ids[directory->used] = key;
  directory->slots[directory->used++] = slot;
  directory->live++;
  targets_publish(t, slot);
  if (target_has(target, TARGET_MOVED)) targets_enlist(t, LIST_MOVED, slot);
  if (target_has(target, TARGET_GLIDING)) targets_enlist(t, LIST_WATCHED, slot);
  return slot;
}

void targets_remove(Targets *t, uint32_t slot) {
  Target *target = &t->items[slot];
  ASSERT(target->group == NO_GROUP && target->first_locked == NONE);
  Directory *directory = directory_of(t, target->id);
  directory->slots[index_of_id(directory->ids, directory->used,
                               target->id > 0 ? target->id : -target->id)] = NONE;
  if (--directory->live < directory->used / 2) directory_compact(directory);
  target->flags = TARGET_GONE;
  target->version = ++t->versions;
  target->first_locked = t->free_slot;
  t->free_slot = slot;
  t->arrivals[slot] = INFINITY;
}

static void forget_renewal(Target *target) {
  target_clear(target, TARGET_RENEWED | TARGET_JUMPED);
  target->layers_before = target->layers;
}

void targets_note_change_quietly(Targets *t, uint32_t slot, double now) {
  Target *target = &t->items[slot];
  if (target->since != now) forget_renewal(target);
  target->since = now;
  target->version = ++t->versions;
}

void targets_note_change(Targets *t, uint32_t slot, double now) {
  targets_note_change_quietly(t, slot, now);
  targets_publish(t, slot);
}

// Until a step has looked, what counts is how the target was before the first of its renewals.
static void renew(Target *target, double now, uint32_t serial) {
  if (!target_has(target, TARGET_UNSEEN)) forget_renewal(target);
  target_set(target, TARGET_RENEWED | TARGET_UNSEEN);
  target->since = now;
  target->serial = serial;
}

void targets_set_layers(Targets *t, uint32_t slot, double now, uint32_t layers) {
  Target *target = &t->items[slot];
  if (target->layers == layers) return;
  renew(target, now, targets_next_serial(t));
  target->layers = layers;
  targets_publish(t, slot);
}

void targets_jump(Targets *t, uint32_t slot, double now, const Motion *motion, uint32_t serial) {
  Target *target = &t->items[slot];
  renew(target, now, serial);
  // One that has only now been added was nowhere before.
  if (target->layers_before && !target_has(target, TARGET_JUMPED)) {
    t->poses_before[slot] = motion_at(&target->motion, now, true).pose;
    target_set(target, TARGET_JUMPED);
  }
  target_clear(target, TARGET_MOVED | TARGET_GLIDING | TARGET_ARRIVED);
  target->motion = *motion;
  targets_publish(t, slot);
}
