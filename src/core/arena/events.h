// Handing a step's events to their handlers, one at a time and in order.
//
// An event stays the arena's until it is claimed, so running out of memory on the way to a handler
// loses nothing. The serial number tells a caller whether a script has moved things on meanwhile.
#ifndef RICOCHET_EVENTS_H
#define RICOCHET_EVENTS_H

#include "state.h"

// Flies waiting bullets until `arena->event` is ready. False once the step is complete. An event
// that was claimed and never concluded, since its handler failed, is concluded first.
INTERNAL bool event_next(Arena *arena);

// False if that event is no longer the one to deliver.
INTERNAL bool event_claim(Arena *arena, int64_t serial);

// Flies the event's bullet on, unless that has been done.
INTERNAL void event_conclude(Arena *arena, int64_t serial, bool refused);

#endif
