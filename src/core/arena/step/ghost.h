// A bullet that is only imagined, for Predict and for rays. It meets walls and solids, and no
// target.
#ifndef RICOCHET_GHOST_H
#define RICOCHET_GHOST_H

#include "planner.h"

typedef struct {
  Leg leg;
  Tally tally;
  Curve curve;
  Heading heading;
  Bullet bullet; // points at the above
  Sight sight;
  double expiry;
} Ghost;

INTERNAL void ghost_launch(Ghost *ghost, const Kind *kind, Sight sight, double time, Vec3 position,
                           Vec3 velocity);

// What ends its present leg. False if nothing does by `until`.
INTERNAL bool ghost_next(const Arena *arena, const Ghost *ghost, double until, Outcome *outcome);
INTERNAL void ghost_follow(Ghost *ghost, const Outcome *outcome);

#endif
