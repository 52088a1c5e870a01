// When a path next meets an obstacle, edges and seams included.
#ifndef RICOCHET_OBSTACLES_H
#define RICOCHET_OBSTACLES_H

#include "contact.h"

// When the path meets one obstacle, by a face that may prove to be in a seam.
INTERNAL double time_to_obstacle(const Arena *arena, const Path *path, uint32_t index);

// The earlier of `first` and any meeting with an obstacle.
INTERNAL Meeting meet_obstacles(const Arena *arena, const Path *path, Meeting first);

// Moves a point on an obstacle's face a hair in from any edge that it is on. Otherwise, where two
// boxes touch at an edge, nothing would tell which side of it a bullet is on.
INTERNAL Vec3 away_from_edges(const Arena *arena, Surface surface, Vec3 point, double radius);

INLINE Meeting next_meeting(const Arena *arena, const Path *path) {
  Meeting first = meet_planes(arena, path);
  return arena->used[OBSTACLES] ? meet_obstacles(arena, path, first) : first;
}

#endif
