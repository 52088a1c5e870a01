// What Vector2, Vector3 and Quaternion have in common: construction, fields and method lookup.
#ifndef RICOCHET_CLASS_H
#define RICOCHET_CLASS_H

#include "value.h"

// Where a function goes: the place of that table on the stack while the class is being opened.
typedef enum { IN_CLASS = -3, IN_PLACE = -2, IN_METATABLE = -1 } Home;

typedef struct {
  Home home;
  const char *name;
  lua_CFunction functions[VALUE_TYPES]; // NULL for a type that lacks it
} Member;

#define VECTORS(name)                                                                              \
  { name##_VECTOR2, name##_VECTOR3 }
#define VALUES(name)                                                                               \
  { name##_VECTOR2, name##_VECTOR3, name##_QUATERNION }

// A list of members ends with a NULL name.
INTERNAL void add_members(lua_State *L, ValueType type, const Member *member);

// Fills the type's metatable and pushes its class.
INTERNAL void open_class(lua_State *L, ValueType type, const Member *members);

#endif
