// The arena embeds its parts, each of which owns its own data.
#ifndef RICOCHET_STATE_H
#define RICOCHET_STATE_H

#include "arena.h"
#include "step/stepper.h"
#include "targets/index.h"
#include "walls/walls.h"

typedef struct {
  double time;
  double step_end; // of the step under way, or else `time`
  double goal;
  bool in_step, step_requested;
} Clock;

typedef struct {
  FlatAxes flat;
  Vec3 origin; // its components along the flat axes are those of every point
} Space;

// A hit whose handler may yet refuse it.
typedef struct {
  Id bullet; // 0 if there is none
  Id target;
  Vec3 normal;
  uint32_t part;
  Ref kept_data; // the target's, once the handler has removed it
} Verdict;

typedef struct {
  uint32_t capacity[STORE_COUNT], wanted[STORE_COUNT];
  Room existing;
  bool has_wants; // some cache may have asked for more than it has
} Storage;

struct Arena {
  Clock clock;
  Space space;
  Id next_id, next_wall_key;
  bool hears_arrivals;
  Kinds kinds;
  Bullets bullets;
  Targets targets;
  Walls walls;
  Verdict verdict;

  TargetIndex index;
  Stepper stepper;
  Ranked *found;
  Packed *packed;
  Storage storage;
  Releaser *release;
  void *release_context;
};

INLINE Vec3 flat_point(const Arena *arena, Vec3 point) {
  return vec3_add(flatten(point, arena->space.flat), arena->space.origin);
}

INLINE Vec3 flat_vector(const Arena *arena, Vec3 v) { return flatten(v, arena->space.flat); }

INLINE Bullet arena_bullet(const Arena *arena, uint32_t index) {
  return bullet_at(&arena->bullets, &arena->kinds, index);
}

INLINE double arena_bullet_time(const Arena *arena, uint32_t index) {
  return bullet_time(&arena->bullets.legs[index], &arena->bullets.tallies[index],
                     arena->clock.time);
}

INLINE void arena_release(Arena *arena, Ref *ref) {
  if (*ref) arena->release(arena->release_context, *ref);
  *ref = 0;
}

// Asks for a cache to be grown at the next chance. True if it is large enough already.
INLINE bool arena_want(Arena *arena, Store store, uint32_t rows) {
  if (LIKELY(rows <= arena->storage.capacity[store])) return true;
  if (rows > arena->storage.wanted[store]) arena->storage.wanted[store] = rows;
  arena->storage.has_wants = true;
  return false;
}

#endif
