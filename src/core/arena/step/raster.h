// Screens many bullets against many watched targets, by painting the targets on a grid.
#ifndef RICOCHET_RASTER_H
#define RICOCHET_RASTER_H

#include "../state.h"

// The cells that the next screening could use, or 0 if it is not worth one.
INTERNAL uint32_t raster_cells_wanted(const Arena *arena);
// `groups` are those that hold the watched targets.
INTERNAL void raster_screen(Arena *arena, Groups groups, uint32_t cells);

#endif
