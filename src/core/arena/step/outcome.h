// What is about to happen to a bullet. Working one out changes nothing.
#ifndef RICOCHET_OUTCOME_H
#define RICOCHET_OUTCOME_H

#include "../../geometry/halfspaces.h"
#include "../bullets/flight.h"

typedef enum {
  ACT_REPLAN,   // the plan was out of date
  ACT_CATCH_UP, // a late bullet has reached the present
  ACT_FLY_ON,   // a new leg of free flight
  ACT_HOP,      // the same, from a surface that it has been sliding on
  ACT_SLIDE,
  ACT_BOUNCE,
  ACT_REST,
  ACT_STAY, // it rests, and no handler is told
  ACT_HIT,
  ACT_MISS, // a hit that an exhausted bullet does not make
  ACT_TIMER,
  ACT_POSTPONE, // the timer of an exhausted bullet
  ACT_END,
} Action;

typedef struct {
  Action action;
  EndReason reason;
  double time;
  FlightState state; // afterwards
  Vec3 normal;
  uint32_t wall, slot; // what it met, or NONE
  uint32_t part;
  bool counts;  // towards MAX_EVENTS
  bool stalled; // it has not moved since its last contact
  double grace; // seconds; see cast_impact
  // Of a slide:
  Vec3 acceleration;
  double duration;
  uint32_t support_count, supports[MAX_HALFSPACES];
} Outcome;

INLINE void outcome_begin(Outcome *o, Action action, double time, FlightState state) {
  o->action = action;
  o->reason = END_LIFETIME;
  o->time = time;
  o->state = state;
  o->normal = VEC3_ZERO;
  o->wall = o->slot = NONE;
  o->part = o->support_count = 0;
  o->counts = o->stalled = false;
  o->grace = 0;
}

INLINE void outcome_end(Outcome *outcome, EndReason reason) {
  outcome->action = ACT_END;
  outcome->reason = reason;
}

#endif
