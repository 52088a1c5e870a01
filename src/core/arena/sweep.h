// Finding the targets that a bullet hits along one leg within one step.
#ifndef RICOCHET_SWEEP_H
#define RICOCHET_SWEEP_H

#include "flight.h"

// The only targets that the bullet can reach. With no list, the tree is searched.
typedef struct {
  const uint32_t *targets;
  uint32_t count;
} Nearby;

// Moves the trip on to the first hit after its last, up to the end of the leg or the step. Hits
// that call no handler and do not end the bullet may just be taken off its pierce instead.
INTERNAL bool sweep(const Arena *arena, Bullet bullet, Trip *trip, Nearby nearby);

#endif
