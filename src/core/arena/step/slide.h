// What a bullet does among surfaces that it touches too gently to bounce: slide, rest or lift off.
#ifndef RICOCHET_SLIDE_H
#define RICOCHET_SLIDE_H

#include "contacts.h"

// On a surface that bends or speeds up, a slide is a chain of legs of this many seconds.
#define SLIDE_TICK (1.0 / 256)

// The widest gap that a bullet under this acceleration would close within a hop.
INLINE double hop_height(double acceleration) {
  return acceleration * SHORTEST_HOP * SHORTEST_HOP / 2;
}

// Completes an outcome that has its time and the state before.
INTERNAL void slide(const Bullet *bullet, const Contacts *contacts, Outcome *outcome);

// Whether no velocity would keep a ball clear of these contacts for that many seconds.
INTERNAL bool is_crushed(const Contacts *contacts, Vec3 pushing_velocity, double seconds);

#endif
