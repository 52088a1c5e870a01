// The cast for hits: when a ball comes to be inside a shape, by the motion of either.
#ifndef RICOCHET_ENTRY_H
#define RICOCHET_ENTRY_H

#include "approach.h"

// What is known of the ball and the shape just before the search begins.
typedef enum {
  WERE_MOVING_ON, // both were where they now are
  WERE_APART,     // one of them has only now come to be there
  WERE_LAST_HIT,  // this is the shape that the ball hit last
} Before;

// The first time of entry that is not before `earliest`, or INFINITY.
INTERNAL double cast_entry(const Ball *ball, const Shape *shape, const Motion *motion,
                           const Search *search, Before before, double earliest);

#endif
