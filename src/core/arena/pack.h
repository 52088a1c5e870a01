// Every bullet as floats, for a renderer.
#ifndef RICOCHET_PACK_H
#define RICOCHET_PACK_H

#include "state.h"

// Fills `arena->packed` in firing order. Needs room in PACKED.
INTERNAL void pack_bullets(Arena *arena);

#endif
