// The parts of the module. Each open_ function pushes one value.
#ifndef RICOCHET_MODULE_H
#define RICOCHET_MODULE_H

#include "values/value.h"

INTERNAL int open_module(lua_State *L);
INTERNAL void open_vector(lua_State *L, ValueType type);
INTERNAL void open_quaternion(lua_State *L);
INTERNAL void open_mathf(lua_State *L);
INTERNAL void open_reflector(lua_State *L);
INTERNAL void open_reflect_bullet(lua_State *L);

// Sets Arena and Path in the module, which is on top of the stack.
INTERNAL void add_arena_classes(lua_State *L);

// Adds the operators to the metatables.
INTERNAL void add_operators(lua_State *L);

#endif
