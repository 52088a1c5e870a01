// The broad phase: where each target can be in the near future. It is a cache, and is never saved.
#ifndef RICOCHET_INDEX_H
#define RICOCHET_INDEX_H

#include "../../geometry/sweep.h"
#include "targets.h"

// Still targets have boxes for ever, moving ones until the horizon, and gliding ones for this step.
typedef enum { STILL, MOVING, GLIDING, MOBILITIES } Mobility;

// Solids have trees of their own, after those of the other targets.
enum { TREES = 2 * MOBILITIES };

// A sphere that moves evenly and holds a target, for as long as the target's box does.
typedef struct {
  Vec3 center, velocity;
  double time, radius;
} Proxy;

typedef struct {
  Forest forest;
  Tree trees[TREES];
  Proxy *proxies;    // by slot
  TreeItem *scratch; // a row for each slot
  double from, horizon;
} TargetIndex;

// The seconds for which moving targets are given boxes. Longer is fewer renewals, but looser boxes.
#define MOVING_WINDOW 0.5
#define STILL_WINDOW 4

// A target that the script has stopped moving counts as gliding for this long, in case it starts
// again.
#define LINGER_SECONDS 0.25

INLINE uint32_t tree_number(bool solid, Mobility mobility) {
  return (solid ? MOBILITIES : 0) + (uint32_t)mobility;
}
INLINE bool target_is_in(const Target *target, Mobility mobility) {
  return target->tree != NO_TREE && target->tree % MOBILITIES == mobility;
}
INLINE bool index_has(const TargetIndex *index, uint32_t tree) {
  return index->trees[tree].root != NONE;
}

INLINE bool index_has_any(const TargetIndex *index, Mobility mobility) {
  return index_has(index, tree_number(false, mobility)) ||
         index_has(index, tree_number(true, mobility));
}

INLINE Vec3 proxy_center(const Proxy *proxy, double time) {
  return vec3_add_scaled(proxy->center, proxy->velocity, time - proxy->time);
}

// The times that boxes must cover, and the room that there is for nodes.
typedef struct {
  double now, step_end;
  uint32_t node_capacity;
} IndexContext;

INTERNAL void index_init(TargetIndex *index);
INTERNAL void index_remove(TargetIndex *index, Targets *targets, uint32_t slot);

// Takes in the stale targets. It may bring the horizon nearer.
INTERNAL void index_update(TargetIndex *index, Targets *targets, const IndexContext *context);

// Gives the moving targets boxes for new times.
INTERNAL void index_set_window(TargetIndex *index, Targets *targets, const IndexContext *context,
                               double from, double horizon);

#endif
