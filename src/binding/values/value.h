// Vectors and quaternions as userdata, and how they cross the Lua stack.
//
// Every C function of the module has the three private metatables as its first upvalues.
#ifndef RICOCHET_VALUE_H
#define RICOCHET_VALUE_H

#include "../../core/math/quat.h"
#include "../check.h"

typedef enum { VECTOR2, VECTOR3, QUATERNION, VALUE_TYPES } ValueType;

#define METATABLE(type) lua_upvalueindex((int)(type) + 1)
#define OWN_UPVALUE(n) lua_upvalueindex(VALUE_TYPES + (n))

static const char *const VALUE_NAMES[] = {"Vector2", "Vector3", "Quaternion"};
static const char *const COMPONENT_NAMES[] = {"x", "y", "z", "w"};

INLINE int component_count(ValueType type) { return (int)type + 2; }

// Unity's bindings read the first four bytes of any userdata as the number of a C# object. So every
// userdata that a script can hold begins with this.
enum { NO_ENGINE_OBJECT = -1 };

// A value begins as xLua lays out a struct, so that xLua can read it as one of Unity's.
typedef struct {
  int32_t engine_object;
  uint32_t rounded_bytes;
  float rounded[4];
  double exact[4]; // only a Quaternion has room for the fourth
} Value;

// xLua writes a `ref` argument back into the floats alone. One that has changed is therefore newer.
INLINE double value_component(const Value *value, int i) {
  if (UNLIKELY((float)value->exact[i] != value->rounded[i])) return value->rounded[i];
  return value->exact[i];
}

INLINE void value_set_component(Value *value, int i, double number) {
  value->exact[i] = number;
  value->rounded[i] = (float)number;
}

// Code for all three types keeps a vector in the first three components of a Quat.
INLINE Quat value_read(const Value *value, ValueType type) {
  return (Quat){{value_component(value, 0), value_component(value, 1),
                 type == VECTOR2 ? 0 : value_component(value, 2)},
                type == QUATERNION ? value_component(value, 3) : 0};
}

INLINE void value_write(Value *value, Quat q, ValueType type) {
  value_set_component(value, 0, q.v.x);
  value_set_component(value, 1, q.v.y);
  if (type != VECTOR2) value_set_component(value, 2, q.v.z);
  if (type == QUATERNION) value_set_component(value, 3, q.w);
}

INLINE Vec3 vector_read(const Value *value, ValueType type) { return value_read(value, type).v; }

INLINE void vector_write(Value *value, Vec3 v, ValueType type) {
  value_write(value, (Quat){v, 0}, type);
}

// Pushes a userdata that still needs its components and its metatable.
INLINE Value *push_blank_value(lua_State *L, ValueType type) {
  size_t count = (size_t)component_count(type);
  Value *value = (Value *)lua_newuserdatauv(L, offsetof(Value, exact) + count * sizeof(double), 0);
  value->engine_object = NO_ENGINE_OBJECT;
  value->rounded_bytes = (uint32_t)(count * sizeof(float));
  return value;
}

// Like lua_pushcclosure, with the metatables ahead of the function's own upvalues.
INTERNAL void push_function(lua_State *L, lua_CFunction function, int own_upvalues);

// Like luaL_setfuncs. The own upvalues are popped.
INTERNAL void set_functions(lua_State *L, const luaL_Reg *functions, int own_upvalues);

// Two lua_topointer calls cost less than one lua_rawequal, and one serves several arguments.
INLINE const void *metatable_of(lua_State *L, ValueType type) {
  return lua_topointer(L, METATABLE(type));
}

INLINE Value *to_value(lua_State *L, int index, ValueType type) {
  return (Value *)to_userdata(L, index, metatable_of(L, type));
}

// These take any table or userdata with the right fields. The index must be positive.
INTERNAL Quat convert_value(lua_State *L, int index, Place place, ValueType type);
INTERNAL bool is_quat_like(lua_State *L, int index);

// `value` is what to_value gave.
INLINE Quat read_or_convert(lua_State *L, const Value *value, int index, Place place,
                            ValueType type) {
  return value ? value_read(value, type) : convert_value(L, index, place, type);
}

INLINE Quat value_at(lua_State *L, int index, Place place, ValueType type) {
  return read_or_convert(L, to_value(L, index, type), index, place, type);
}

INLINE void check_finite_vector(lua_State *L, Place place, Vec3 v) {
  if (!vec3_is_finite(v))
    refuse(L, place, "finite vector expected, got (%s, %s, %s)", number_text(L, v.x),
           number_text(L, v.y), number_text(L, v.z));
}

// Also tells whether it is a Vector3 of ours.
INLINE Vec3 read_finite_vector(lua_State *L, int index, Place place, bool *is_native) {
  const Value *value = to_value(L, index, VECTOR3);
  Vec3 v = read_or_convert(L, value, index, place, VECTOR3).v;
  *is_native = value != NULL;
  check_finite_vector(L, place, v);
  return v;
}

INLINE Vec3 finite_vector_at(lua_State *L, int index, Place place) {
  bool is_native;
  return read_finite_vector(L, index, place, &is_native);
}

// These overwrite a value of any sort.
INTERNAL void store_vector(lua_State *L, int index, Vec3 v);
INTERNAL void store_quat(lua_State *L, int index, Quat q);

// Pushes a plain table with the first `named` components by name, and `numbered` ones by number.
INTERNAL void push_components_table(lua_State *L, Quat q, int named, int numbered);

// These return the number of values pushed, so that a function can end with one.
INLINE int push_value(lua_State *L, Quat q, ValueType type) {
  value_write(push_blank_value(L, type), q, type);
  lua_pushvalue(L, METATABLE(type));
  lua_setmetatable(L, -2);
  return 1;
}

INLINE int push_vector(lua_State *L, Vec3 v, ValueType type) {
  return push_value(L, (Quat){v, 0}, type);
}

INLINE int push_quat(lua_State *L, Quat q) { return push_value(L, q, QUATERNION); }

INLINE int push_components(lua_State *L, Quat q, ValueType type) {
  UNROLLED for (int i = 0; i < component_count(type); i++) lua_pushnumber(L, quat_component(q, i));
  return component_count(type);
}

INLINE int push_number(lua_State *L, double number) {
  lua_pushnumber(L, number);
  return 1;
}

INLINE int push_integer(lua_State *L, int64_t integer) {
  lua_pushinteger(L, integer);
  return 1;
}

INLINE int push_boolean(lua_State *L, bool truth) {
  lua_pushboolean(L, truth);
  return 1;
}

INLINE int push_self(lua_State *L) {
  lua_pushvalue(L, 1);
  return 1;
}

// Sets a field of the table on top of the stack.
INLINE void set_vector(lua_State *L, const char *key, Vec3 v) {
  push_vector(L, v, VECTOR3);
  lua_setfield(L, -2, key);
}

#endif
