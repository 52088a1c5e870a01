// The targets and obstacles. Each keeps one slot for as long as it lives.
#ifndef RICOCHET_TARGETS_H
#define RICOCHET_TARGETS_H

#include "../../platform/assertions.h"
#include "../ids.h"

enum {
  TARGET_GONE = 1 << 0,
  TARGET_SOLID = 1 << 1,
  TARGET_HAS_SIZE = 1 << 2, // it was given one, if only of zero
  TARGET_RENEWED = 1 << 3,  // at `since` it was added, or jumped, or changed its layers
  TARGET_JUMPED = 1 << 4,   // from `poses_before`
  TARGET_UNSEEN = 1 << 5,   // no step has looked at it since it was renewed
  TARGET_MOVED = 1 << 6,    // MoveTarget has given it a destination
  TARGET_GLIDING = 1 << 7,  // in this step
  TARGET_SUPPORTS = 1 << 8, // some bullet may be resting or sliding on it
  TARGET_ARRIVED = 1 << 9,
  TARGET_SCRIPTED = 1 << 10, // it has glided, and may again
  TARGET_FLAGS = (1 << 11) - 1,
};

typedef struct {
  Shape shape;
  Motion motion;
  Id id;               // for an obstacle, its wall's key negated
  double added, since; // `since` is when it last changed
  uint32_t serial;     // rises each time that any target is renewed. Ties go by it
  uint32_t version;    // rises each time that this one changes, so that a plan can tell
  uint32_t layers, layers_before;
  Ref refs[TARGET_REFS];
  uint32_t first_locked; // a bullet's index, or NONE; of a free slot, the next free one
  uint16_t flags;
  uint8_t lists; // a bit for each list that holds the slot. It outlives the target
  uint8_t group; // the index's, or NO_GROUP
} Target;

enum { NO_GROUP = 7 };

typedef struct {
  Pose destination; // of the next step's glide
  Pose end;         // of this step's
  uint32_t serial;  // for if that glide turns out to be a jump
} Glide;

// Slots by id. One that is gone leaves NONE until a compaction.
typedef struct {
  Id *ids;
  uint32_t *slots;
  uint32_t used, live;
} Directory;

// The lists of slots that have work waiting.
typedef enum {
  LIST_STALE,   // the index has yet to see a change
  LIST_CHANGED, // the bullets have yet to
  LIST_MOVED,   // they glide in the next step
  LIST_WATCHED, // the bullets must be screened against them in every step
  TARGET_LISTS
} TargetList;

typedef struct {
  Target *items;
  double *arrivals; // when each is due at the end of its path, or INFINITY
  uint32_t *lists[TARGET_LISTS];
  uint32_t list_counts[TARGET_LISTS];
  // These exist once some target has needed them.
  Pose *poses_before;
  Glide *glides;

  Directory targets, obstacles;
  uint32_t used, free_slot;
  uint32_t serials, versions;
  double first_arrival; // no arrival is earlier
  double last_renewed;
  bool has_had_still; // so that the index needs trees
} Targets;

INLINE bool target_has(const Target *target, int flags) { return target->flags & flags; }
INLINE void target_set(Target *target, int flags) {
  target->flags = (uint16_t)(target->flags | flags);
}
INLINE void target_clear(Target *target, int flags) {
  target->flags = (uint16_t)(target->flags & ~flags);
}

INLINE void target_prefetch(const Target *target) {
  UNROLLED for (size_t at = 0; at < sizeof *target; at += 64) PREFETCH((const char *)target + at);
}

// An obstacle stops even a bullet whose mask is empty.
INLINE bool target_matches(const Target *target, uint32_t mask) {
  return target->layers & mask || target->id < 0;
}

INLINE uint32_t targets_live(const Targets *t) { return t->targets.live + t->obstacles.live; }

INLINE uint32_t directory_find(const Directory *directory, Id id) {
  uint32_t index = index_of_id(directory->ids, directory->used, id);
  return index == NONE ? NONE : directory->slots[index];
}

// The slot of the first whose id is at least `id`, or NONE.
INLINE uint32_t directory_first_from(const Directory *directory, Id id) {
  uint32_t index = first_id_from(directory->ids, directory->used, id);
  while (index < directory->used && directory->slots[index] == NONE) index++;
  return index < directory->used ? directory->slots[index] : NONE;
}

// The slot of a target, but never of an obstacle; NONE for one that is gone.
INLINE uint32_t targets_find(const Targets *t, Id id) { return directory_find(&t->targets, id); }

INTERNAL void directory_compact(Directory *directory);

INLINE bool target_is_listed(const Target *target, TargetList list) {
  return target->lists >> list & 1;
}

INLINE void targets_enlist(Targets *t, TargetList list, uint32_t slot) {
  Target *target = &t->items[slot];
  if (target_is_listed(target, list)) return;
  target->lists |= (uint8_t)(1 << list);
  t->lists[list][t->list_counts[list]++] = slot;
}

// Call it for each slot that is taken off a list.
INLINE Target *targets_delist(Targets *t, TargetList list, uint32_t slot) {
  t->items[slot].lists &= (uint8_t) ~(1 << list);
  return &t->items[slot];
}

INLINE uint32_t targets_next_serial(Targets *t) { return t->serials = t->serials % UINT32_MAX + 1; }

// Takes the target as it is, and returns its slot. Its id must be above all others of its sort.
INTERNAL uint32_t targets_insert(Targets *t, const Target *target);
INTERNAL void targets_remove(Targets *t, uint32_t slot);

// Tells the index and the bullets of a target as it now is.
INTERNAL void targets_publish(Targets *t, uint32_t slot);

// Each change counts from `now`. The motion may have been altered in place, but must not have
// jumped.
INTERNAL void targets_note_change(Targets *t, uint32_t slot, double now);
INTERNAL void targets_note_change_quietly(Targets *t, uint32_t slot, double now);
INTERNAL void targets_set_layers(Targets *t, uint32_t slot, double now, uint32_t layers);
INTERNAL void targets_jump(Targets *t, uint32_t slot, double now, const Motion *motion,
                           uint32_t serial);

// As reads and queries see it: at its destination, if it has one.
INLINE Pose targets_pose(const Targets *t, uint32_t slot, double time) {
  const Target *target = &t->items[slot];
  return target_has(target, TARGET_MOVED) ? t->glides[slot].destination
                                          : motion_at(&target->motion, time, true).pose;
}

#endif
