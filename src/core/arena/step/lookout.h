// Screens many bullets against a few watched targets, such as the players of a bullet-hell game.
//
// An odometer adds up how far any bullet and target can have closed on each other. A bullet's
// clearance is the reading until which it cannot have reached one, so most are not looked at.
#ifndef RICOCHET_LOOKOUT_H
#define RICOCHET_LOOKOUT_H

#include "../state.h"

INTERNAL void lookout_screen(Arena *arena);

// Call it when anything but its own forces or a still wall has changed a bullet.
INLINE void lookout_forget(Arena *arena, uint32_t index) {
  arena->bullets.clearances[index] = -INFINITY;
}

// Whether a bullet is sure to meet no watched target in this segment.
INLINE bool lookout_clears(const Arena *arena, uint32_t index) {
  return arena->bullets.clearances[index] > arena->stepper.lookout.needed;
}

#endif
