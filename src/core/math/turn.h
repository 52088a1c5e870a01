// Angles between directions, and turning one direction towards another.
#ifndef RICOCHET_TURN_H
#define RICOCHET_TURN_H

#include "vec3.h"

// The shortest way from one direction to another.
typedef struct {
  Vec3 axis;       // square to both, of any length; zero if they are parallel or one is zero
  double sin, cos; // of the angle, times the same positive number
} Turn;

// Between opposites the axis is the perpendicular nearest to `upright`, or else +Z, or else +Y.
INTERNAL Turn turn_between(Vec3 from, Vec3 to, Vec3 upright);

// `v` turned about the axis of a turn that begins at `v`.
INTERNAL Vec3 turn_by(Vec3 v, Turn turn, SinCos angle);

INTERNAL double vec3_angle(Vec3 a, Vec3 b);
INTERNAL double vec3_signed_angle(Vec3 from, Vec3 to, Vec3 axis);
INTERNAL Vec3 vec3_slerp(Vec3 from, Vec3 to, double t);
INTERNAL Vec3 vec3_rotate_towards(Vec3 from, Vec3 to, double degrees, double length_step);

// Makes the three unit length and square to each other, changing the earlier ones least.
INTERNAL void vec3_orthonormalize(Vec3 basis[3]);

#endif
