// What the bindings of game engines need: xLua, tolua and slua, which hold C# objects for Unity.
#ifndef RICOCHET_ENGINE_H
#define RICOCHET_ENGINE_H

#include "values/value.h"

// Whether the value at a positive index is a table that keeps its components in slots 1, 2, ...,
// and has too few for this one. slua's are, and reading a key that they lack is an error.
INTERNAL bool lacks_component(lua_State *L, int index, int component);

// What Attach has said of ricochet's values: nothing, that the engine's setters take them, or that
// the engine cannot tell them from its own.
typedef enum { UNATTACHED, TAKES_VALUES, SHARES_TYPES } EngineFit;

INTERNAL EngineFit engine_fit(lua_State *L);

// Reads a struct of xLua's generated code directly, where each field would take a call into C#.
// False if the userdata at a positive index is anything else.
INTERNAL bool read_shared_struct(lua_State *L, int index, ValueType type, Quat *out);

// Whether the value at a positive index is an instance of some class that is not ricochet's.
INTERNAL bool is_foreign(lua_State *L, int index);

// These push a new value of the same class as the one at `model`, a positive index.
INTERNAL void push_vector_like(lua_State *L, int model, Vec3 v);
INTERNAL void push_quat_like(lua_State *L, int model, Quat q);

// These push what the engine has under the key that is argument 2, for its class or for its own
// copy of argument 1. They return the number of values pushed.
INTERNAL int push_engine_class_member(lua_State *L, ValueType type);
INTERNAL int push_engine_value_member(lua_State *L, ValueType type);

// Pushes Attach, for the module on top of the stack.
INTERNAL void open_attach(lua_State *L);

#endif
