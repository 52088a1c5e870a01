// The fishing game's rule for a bullet that touches a wall.
#ifndef RICOCHET_REBOUND_H
#define RICOCHET_REBOUND_H

#include "quat.h"

typedef struct {
  Vec3 plane_normal, nose; // unit, and square to each other
} Playfield;

typedef struct {
  Vec3 normal; // unit, in the plane of play, pointing inside
  Vec3 tilted; // the normal that bullets are reflected in
  Vec3 tilted_unit;
  Vec3 tangent; // unit, along the wall
  bool faces_nose;
} TiltedWall;

typedef struct {
  Vec3 direction, normal, shift;
  Quat rotation;
} Rebound;

// The unit vector along v's shadow on the plane of play; zero if it casts none.
INTERNAL Vec3 playfield_flatten(Vec3 plane_normal, Vec3 v);

INTERNAL TiltedWall tilted_wall(const Playfield *field, Vec3 normal, Vec3 tilt);

// False for a bullet that is not moving into the wall.
INTERNAL bool rebound(const Playfield *field, const TiltedWall *wall, Vec3 direction,
                      double bullet_length, Rebound *out);

#endif
