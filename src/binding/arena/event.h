// The tables that describe events and what a ray has met.
#ifndef RICOCHET_EVENT_H
#define RICOCHET_EVENT_H

#include "handle.h"

// Like add_methods, for functions that use the two below. They have the tables' keys as upvalues,
// since lua_setfield must look a key up each time.
INTERNAL void add_event_methods(lua_State *L, const luaL_Reg *methods);

// Pushes an event's handler and then its table, above some leftovers. The arena is the first
// argument.
INTERNAL void push_handler_call(lua_State *L, const Event *event);

INTERNAL void push_ray_hit(lua_State *L, const RayHit *hit);

#endif
