// Adding and removing walls and obstacles, also while bullets fly.
#ifndef RICOCHET_WALLS_H
#define RICOCHET_WALLS_H

#include "contact.h"

// Makes flat each axis on which the corners agree. For an arena that is still empty.
INTERNAL void arena_flatten(Arena *arena, Box bounds);

// Each takes the key `arena->next_wall_key`, and needs room in PLANES or OBSTACLES. The normal must
// not be zero once it is flat.
INTERNAL void wall_add(Arena *arena, Vec3 point, Vec3 normal);
INTERNAL void obstacle_add(Arena *arena, Pose pose, Vec3 size);

INTERNAL void wall_remove(Arena *arena, Id key);

INLINE Id surface_key(const Arena *arena, Surface surface) {
  return (is_plane(surface) ? arena->plane_keys : arena->obstacle_keys)[surface / SURFACE_STRIDE];
}

#endif
