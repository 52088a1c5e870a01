// Questions about targets, as they now stand.
#ifndef RICOCHET_QUERIES_H
#define RICOCHET_QUERIES_H

#include "state.h"

// Each needs room in FOUND, fills `arena->found` nearest first, and returns the count.
INTERNAL uint32_t overlap_sphere(Arena *arena, Vec3 center, double radius, uint32_t mask);

// Moves `to` back to where the first wall stops the ball.
INTERNAL uint32_t cast_sphere(Arena *arena, Vec3 from, Vec3 *to, double radius, uint32_t mask);

#endif
