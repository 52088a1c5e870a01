// The nearest vector that some surfaces allow. Sliding, resting and crushing all come down to this.
#ifndef RICOCHET_HALFSPACES_H
#define RICOCHET_HALFSPACES_H

#include "../math/vec3.h"

#define MAX_HALFSPACES 8

// The vectors v with dot(normal, v) >= least. The normal is a unit vector.
typedef struct {
  Vec3 normal;
  double least;
} Halfspace;

typedef struct {
  Vec3 allowed;
  double push; // the sum of how far each surface had to push it
} Projection;

// False if the halfspaces have no vector in common.
INTERNAL bool project_on_halfspaces(const Halfspace *halfspaces, uint32_t count, Vec3 wanted,
                                    Projection *out);

#endif
