// A point on a cubic that passes a sphere about the origin, so fast that it can near it only once.
// Most bullets do. They need no careful steps, but follow their tangent to the surface, or to the
// nearest point, a few times over.
#ifndef RICOCHET_FLYBY_H
#define RICOCHET_FLYBY_H

#include "trajectory.h"

// It takes three as a rule.
enum { FLYBY_TRIES = 5 };

typedef struct {
  double aim;   // the radius that a point is to land on
  double slack; // how far from that it may land
  double outer; // a point that stays beyond this radius is outside
} Landing;

// All that happens in the first `seconds`, which is 0 if nothing is sure.
typedef struct {
  double seconds;
  double entry; // INFINITY if there is none
} Flyby;

// `pull_square` bounds the square of the acceleration until `last`.
INLINE Flyby fly_by(const Trajectory *t, double pull_square, double last, Landing sphere) {
  const Flyby unsure = {0, INFINITY};
  Vec3 position = t->origin, velocity = t->velocity;
  double square = vec3_square(position), speed_square = vec3_square(velocity), offset = 0;
  double aim_square = sphere.aim * sphere.aim, outer_square = sphere.outer * sphere.outer;
  if (square <= outer_square || last <= 0) return unsure;
  // The square of its distance has |v|^2 + p.a as half its second derivative. Let pull times
  // distance begin below a fifth of the speed's square, and let the pull have changed the velocity
  // by a share u of at most a quarter. Then that half is at least (1 - u)^2 - 1/5 - u - u^2/2 times
  // the speed's square, which is above `bend`.
  if (25 * pull_square * square >= speed_square * speed_square) return unsure;
  double sure_square = speed_square / (16 * pull_square), bend = 0.05 * speed_square;
  Flyby flyby = {lesser(sqrt(sure_square), last), INFINITY};
  for (int tries = 0; tries < FLYBY_TRIES; tries++) {
    double closing = -vec3_dot(position, velocity);
    // It misses if even a parabola that bends so little turns back outside.
    if (closing * closing < bend * (square - outer_square)) return flyby;
    double discriminant = closing * closing - speed_square * (square - aim_square);
    double step = (closing - sqrt(zero_unless_above(discriminant, 0))) * (1 / speed_square),
           step_square = step * step;
    offset += step;
    if (!(offset > 0 && offset < flyby.seconds)) break;
    // After so short a step, neither the pull nor rounding has left it off the surface.
    if (pull_square * step_square * step_square < 4 * sphere.slack * sphere.slack &&
        speed_square * step_square < aim_square && discriminant > 0) {
      flyby.entry = offset;
      return flyby;
    }
    position = trajectory_position(t, offset);
    velocity = trajectory_velocity(t, offset);
    square = vec3_square(position);
    speed_square = vec3_square(velocity);
  }
  return unsure;
}

#endif
