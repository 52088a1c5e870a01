// The arena embeds its parts, each of which owns its own data.
#ifndef RICOCHET_STATE_H
#define RICOCHET_STATE_H

#include "../geometry/grid.h"
#include "arena.h"
#include "step/agenda.h"
#include "step/outcome.h"
#include "step/queue.h"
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
  uint32_t bullet, next;
} GridEntry;

// The bullets by where they are until the end of the segment. One may be listed more than once.
typedef struct {
  GridEntry *entries;
  uint32_t *heads; // by cell, and then one more for the bullets that reach too far for any
  uint32_t used;
  uint32_t scans; // of all the bullets, that it could have saved
  Grid grid;
  double reach;
  bool is_laid;
} BulletGrid;

// Where the middle of a bullet's way must be for it to meet a watched target, on the raster's axes.
typedef struct {
  double center[2], square_radius;
  uint32_t slot;
} Disc;

// A disc that covers a cell, and the cell's next mark. Mark 0 is none.
typedef struct {
  uint32_t disc, next;
} Mark;

// See step/raster.h.
typedef struct {
  uint32_t *cells; // each one's first mark
  Mark *marks;
  Disc *discs;
  Grid grid;
  double reach;                // of a bullet from the middle of its way
  double middle, half_seconds; // of the segment
  double safe_square_speed;    // no bullet that is this slow goes beyond that reach
  bool is_painted;
} Raster;

enum { MOST_LOOKOUTS = 4 };

typedef struct {
  Vec3 center;
  double radius;
  uint32_t slot;
} Watched;

// See step/lookout.h.
typedef struct {
  Watched targets[MOST_LOOKOUTS];
  uint32_t count;
  float needed;          // a greater clearance lasts to the end of the segment
  double reading, speed; // of the odometer, at the start of the segment
  double last_reading;   // at its end
  double until;
} Lookout;

// Events that handlers make within a moment of each other, so that an endless chain can be stopped.
typedef struct {
  double since;
  Id first_id;
  uint32_t events;
} Chain;

// How far the work of a step has got. It is a cache. A step is done in segments, none of which
// passes the index's horizon.
typedef struct {
  double segment_end;
  double planned_until; // the plans know of every still or moving target until then
  double late_from;     // no late bullet is further back
  bool must_replan;     // every bullet
  bool watches_others;  // than gliding targets
  Queue queue;
  Agendas agendas;
  BulletGrid bullet_grid;
  Raster raster;
  Lookout lookout;
  Chain chain;
  // The event that arena_advance last gave: of a bullet, or else the arrival of `pending.slot`.
  uint32_t pending_bullet;
  Outcome pending;
} Stepper;

typedef struct {
  uint32_t capacity[STORE_COUNT], wanted[STORE_COUNT];
  Room existing;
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
  if (rows <= arena->storage.capacity[store]) return true;
  if (rows > arena->storage.wanted[store]) arena->storage.wanted[store] = rows;
  return false;
}

#endif
