// The tolerances that the arena shares, each with its reason. Lengths are relative to a `scale`,
// the size of the coordinates in play, so that a game behaves the same in pixels as in metres.
#ifndef RICOCHET_TOLERANCE_H
#define RICOCHET_TOLERANCE_H

#include "../math/vec3.h"

// A bound that only rules things out grows by this share, for its own rounding. It changes no
// result.
#define BOUND_SLACK 1e-6

// Stands in for a length of zero. Its square is still a double.
#define TINY_LENGTH 1e-100

// What rounding in doubles can do to a distance, with room to spare.
//
// A bullet hits a target one skin before it touches it. Contact at a round time or place is then
// never in doubt, and a target that is flush with a wall is hit before the bounce.
INLINE double contact_skin(double scale) { return 0x1p-45 * scale + TINY_LENGTH; }

// Within this many skins, a bullet is still in the target that it hit last. A handler may stop it
// dead on the surface, and it must not hit again when it moves on.
#define SKINS_OF_HYSTERESIS 1e4

// What rounding in an engine's 32-bit floats can do to a position. Solids this close touch, and
// paths this close join.
INLINE double float_noise(double scale) { return 0x1p-21 * scale + TINY_LENGTH; }

// Far from the origin, a solid's seams still take no more than this share of its size.
#define WIDEST_SEAM 0.01

// How far the broad phase looks beyond a solid, so that it finds all that share a seam.
INLINE double solid_margin(double scale, double size) {
  return 64 * lesser(float_noise(scale + size), WIDEST_SEAM * size);
}

// A smaller part of `v` along a normal is rounding, and a reflection could fail to turn it round.
INLINE double parallel_slack(Vec3 v) { return 8 * DBL_EPSILON * vec3_extent(v); }

// A bullet that nears a solid at a smaller share of its speed is only skimming it.
#define SKIMMING_SINE 1e-9

// An axis of a box lies along a flat axis of the arena if their cosine is above this. The rest is
// what floats do to a quarter turn.
#define ALIGNED_COSINE (1 - 1e-6)

// Hits that are closer in time are a tie, and go in a fixed order. The clock gets coarser as it
// runs.
INLINE double tie_span(double time) { return 1e-11 + 8 * DBL_EPSILON * fabs(time); }

// A bullet leaves a target when it is out by this share of the target's thickness. A finer search
// would take many steps, and touching parts would not be one target.
#define EXIT_TOLERANCE 0.0025

// A bullet slides once a hop would be over in fewer seconds. A time is used and not a speed, since
// it does not depend on the unit of length.
#define SHORTEST_HOP 1e-3

// Within this many seconds of a cusp, where it turns round in no time, a body is taken not to turn.
#define CUSP_SECONDS 1e-4

// Friction holds a bullet against a force that is greater by only this share, which is rounding.
#define BALANCE_TOLERANCE 1e-12

// A speed that is within this share of its limit has reached it. Curves are stored partly in
// floats.
#define SPEED_TOLERANCE 1e-6

#endif
