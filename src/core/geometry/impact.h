// The cast for solids: when a ball whose centre is outside a shape next presses on it.
#ifndef RICOCHET_IMPACT_H
#define RICOCHET_IMPACT_H

#include "approach.h"

// One surface of a part, as a ball sees it.
typedef struct {
  double gap;
  Vec3 normal;
  double bend;
  double edge_gap;  // see solid_features; INFINITY away from an edge
  bool is_in_reach; // a point has no contact with a sharp box until it is within a seam of it
} Feature;

// The nearest surface, and then each other face that a point on an edge touches. None if the centre
// is inside.
//
// Where two boxes touch corner to corner, a point must stay on its own side. So at an edge it meets
// the nearest face before another becomes as near, which is `edge_gap` further along the normal.
INTERNAL int solid_features(const Collider *collider, Vec3 center, double radius,
                            Feature features[3]);

// How near a solid must be for a bullet to look at it along with the one that it touches.
INLINE double solid_neighbourhood(const Collider *collider, double radius) {
  return greater(radius / 8, 64 * collider_seam(collider));
}

// The arena's time is too coarse to place a fast ball by, so offsets are kept apart from it.
typedef struct {
  double time;     // INFINITY for never
  double residual; // the exact moment is this much after `time`
  double lead;   // the last sample, which is sure not to be past the surface, is this much earlier
  Vec3 position; // at that sample
} Impact;

// For its first `grace` seconds, the ball ignores a shape that it begins in the neighbourhood of.
// An impact may be a false alarm.
INTERNAL Impact cast_impact(const Ball *ball, const Shape *shape, const Motion *motion,
                            const Search *search, double grace);

#endif
