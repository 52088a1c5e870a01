// The two ends of a step, at which MoveTarget's glides begin and end.
#ifndef RICOCHET_GLIDE_H
#define RICOCHET_GLIDE_H

#include "../state.h"

INTERNAL void begin_glides(Arena *arena);
INTERNAL void end_glides(Arena *arena);

// Puts a target somewhere at once, touching nothing on the way.
INTERNAL void jump_target(Arena *arena, uint32_t slot, const Motion *motion, uint32_t serial);

#endif
