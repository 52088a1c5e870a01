// The scans that rule out, several bullets at a time, all that nothing happens to in a step. For
// most bullets this is the whole cost of the step.
#ifndef RICOCHET_SCREEN_H
#define RICOCHET_SCREEN_H

#include "state.h"

enum { SCREEN_BATCH = 4096 };

// Lists those of a batch of bullets, from `begin` on, that may meet a wall or a target in this
// step. They are in no order, and some may be gone. Returns how many.
INTERNAL uint32_t screen_bullets(const Arena *arena, uint32_t begin,
                                 uint32_t list[SCREEN_BATCH + 1]);

#endif
