// What Vector2, Vector3 and Quaternion have in common: construction, fields and method lookup.
#ifndef RICOCHET_CLASS_H
#define RICOCHET_CLASS_H

#include "operand.h"

// Defines `name`, which sees `L` and a constant `type`, and a lua_CFunction for each type.
#define INSTANCE(name, type)                                                                       \
  static int name##_##type(lua_State *L) { return name(L, type); }
#define FOR_VECTORS(name)                                                                          \
  INLINE int name(lua_State *L, ValueType type);                                                   \
  INSTANCE(name, VECTOR2) INSTANCE(name, VECTOR3) INLINE int name(lua_State *L, ValueType type)
#define FOR_VALUES(name)                                                                           \
  INLINE int name(lua_State *L, ValueType type);                                                   \
  INSTANCE(name, QUATERNION) FOR_VECTORS(name)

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
INTERNAL void add_text_members(lua_State *L, ValueType type);

// Fills the type's metatable and pushes its class.
INTERNAL void open_class(lua_State *L, ValueType type, const Member *members);

#endif
