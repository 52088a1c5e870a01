// The broad phase: where each target can be in the near future. It is a cache, and is never saved.
#ifndef RICOCHET_INDEX_H
#define RICOCHET_INDEX_H

#include "../../geometry/sweep.h"
#include "targets.h"

// Still targets have bounds for ever, moving ones until the horizon, and gliding ones for this
// step.
typedef enum { STILL, MOVING, GLIDING, MOBILITIES } Mobility;

// Each target is in one group, by its mobility and by whether it is solid.
enum { GROUPS = 2 * MOBILITIES };

// A bit for each group.
typedef uint32_t Groups;

enum {
  SOFT_GROUPS = (1 << MOBILITIES) - 1,
  SOLID_GROUPS = SOFT_GROUPS << MOBILITIES,
  ALL_GROUPS = SOFT_GROUPS | SOLID_GROUPS,
  STILL_GROUPS = 1 << STILL | 1 << (MOBILITIES + STILL),
  MOVING_GROUPS = STILL_GROUPS << MOVING,
  GLIDING_GROUPS = STILL_GROUPS << GLIDING,
};

// Each group has a tree. But while few targets move or glide, those share a list instead.
typedef struct {
  Forest forest; // of a listed target, `leaf_of` holds its place
  Tree trees[GROUPS];
  ProxyList list;
  Proxy *proxies;    // by slot
  TreeItem *scratch; // a row for each slot
  uint32_t counts[GROUPS];
  Groups present, listed;
  bool is_flat; // along the axis that the list is seen along
  double from, horizon;
  double window; // the seconds for which moving targets are next given bounds
} TargetIndex;

// A target that the script has stopped moving counts as gliding for this long, in case it starts
// again.
#define LINGER_SECONDS 0.25

// The seconds from one horizon to the next while nothing moves.
#define STILL_WINDOW 4

INLINE Groups target_group(const Target *target) { return 1U << target->group & ALL_GROUPS; }
INLINE bool target_is_in(const Target *target, Groups groups) {
  return target_group(target) & groups;
}
INLINE bool index_has(const TargetIndex *index, Groups groups) { return index->present & groups; }

// The times that bounds must cover, and the room that there is for nodes.
typedef struct {
  double now, step_end;
  uint32_t node_capacity;
  FlatAxes flat;
} IndexContext;

INTERNAL void index_init(TargetIndex *index);
INTERNAL void index_remove(TargetIndex *index, Targets *targets, uint32_t slot);
// Takes in the stale targets. It may bring the horizon nearer.
INTERNAL void index_update(TargetIndex *index, Targets *targets, const IndexContext *context);
// Gives the moving targets bounds for new times.
INTERNAL void index_set_window(TargetIndex *index, Targets *targets, const IndexContext *context,
                               double from, double horizon);

// Begins a sweep for the targets of some groups that a chord may touch.
INTERNAL void index_sweep(const TargetIndex *index, const Targets *targets, Groups groups,
                          const Chord *chord, Sweep *sweep);
// The same for all of them, at times that their bounds do not cover.
INTERNAL void index_sweep_all(const TargetIndex *index, const Targets *targets, Groups groups,
                              Sweep *sweep);

#endif
