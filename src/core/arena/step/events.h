// What happens to a bullet when its plan comes due.
#ifndef RICOCHET_EVENTS_H
#define RICOCHET_EVENTS_H

#include "planner.h"

// For a cause that involves no other part of the arena than the walls and solids.
INTERNAL void resolve_flight(const Planner *planner, Outcome *outcome);

// Works out the outcome of the bullet's plan.
INTERNAL void resolve_event(Arena *arena, uint32_t index, Outcome *outcome);

// False if no handler is to be called for it.
INTERNAL bool describe_event(const Arena *arena, uint32_t index, const Outcome *outcome,
                             Event *event);

// Afterwards the bullet is gone, or needs a new plan.
INTERNAL void apply_outcome(Arena *arena, uint32_t index, const Outcome *outcome);

// What a script is told of a wall, or of a part of a target. One of the two is NONE.
INTERNAL Touched touched_thing(const Arena *arena, uint32_t wall, uint32_t slot, uint32_t part,
                               Vec3 normal);

// The same, of the part of a target that is nearest to a ball. A hit comes a skin early, so this
// also moves the ball's `position` up to the surface.
INTERNAL Touched touched_target(const Arena *arena, uint32_t slot, const Pose *pose, double radius,
                                Vec3 velocity, Vec3 *position);

#endif
