// Screens many bullets against many watched targets, by painting the targets on a grid. A bullet
// then looks up the one cell that holds the middle of its way.
#ifndef RICOCHET_RASTER_H
#define RICOCHET_RASTER_H

#include "planner.h"

// `groups` are those that hold the watched targets. False if a raster is not worth it, or has no
// room yet.
INTERNAL bool raster_screen(Arena *arena, Groups groups);

// As planner_search, for gliding targets until the end of the step. False if it cannot tell.
INTERNAL bool raster_search(Planner *p, Groups groups);

#endif
