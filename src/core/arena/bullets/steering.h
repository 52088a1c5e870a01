// How a locked bullet turns: towards where its target is, as fast as its kind allows.
#ifndef RICOCHET_STEERING_H
#define RICOCHET_STEERING_H

#include "forces.h"

// The target of a lock.
typedef struct {
  const Shape *shape;
  const Motion *motion;
  bool is_scripted; // its motion holds only for this step
} Quarry;

typedef struct {
  bool turns;     // or else it flies on as if it were not locked
  double seconds; // until it must look again
  Vec3 offset;    // from the target's position to the part that it aims for
} Pursuit;

// Decides how a leg steers. It may turn the course at once, by an angle that takes no time to speak
// of.
INTERNAL Pursuit steering_begin(const Kind *kind, const Quarry *quarry, double time, Vec3 position,
                                Course *course);

// Turns a heading towards `way`, by no more than an angle.
INTERNAL Vec3 steering_turn(Vec3 heading, Vec3 way, double degrees, FlatAxes flat);

#endif
