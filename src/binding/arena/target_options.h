// Reading what AddTarget and Follow are given.
#ifndef RICOCHET_TARGET_OPTIONS_H
#define RICOCHET_TARGET_OPTIONS_H

#include "shared.h"

// Follow takes the first few.
enum {
  TARGET_POSITION,
  TARGET_START,
  TARGET_RATE,
  TARGET_LOOP,
  TARGET_NOSE,
  FOLLOW_OPTIONS,
  TARGET_PATH = FOLLOW_OPTIONS,
  TARGET_RADIUS,
  TARGET_DATA,
  TARGET_SIZE,
  TARGET_ROTATION,
  TARGET_LAYERS,
  TARGET_VELOCITY,
  TARGET_PARTS,
  TARGET_IS_SOLID,
};

// Leaves the values on the stack. The owner of the parts, if there are any, takes the place of
// their list.
INTERNAL Options check_target_options(lua_State *L, const Arena *arena, TargetOptions *target);

// The options, if any, are argument `arg`. `rotation` is the target's own.
INTERNAL Itinerary check_follow_options(lua_State *L, const Arena *arena, int arg, const Path *path,
                                        Quat rotation);

// Refuses a rate at which a target would go too fast, or loop too often.
INTERNAL void check_rate(lua_State *L, Place place, double rate, const Path *path, Vec3 velocity,
                         bool loops);

#endif
