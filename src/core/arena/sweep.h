// Finding the targets that a bullet hits along one leg within one step.
#ifndef RICOCHET_SWEEP_H
#define RICOCHET_SWEEP_H

#include "flight.h"

// Moves the trip on to the first hit after its last, up to the end of the leg or the step. Hits
// that call no handler and do not end the bullet may just be taken off its pierce instead.
INTERNAL bool sweep(const Arena *arena, uint32_t index, Trip *trip);

#endif
