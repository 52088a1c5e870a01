// How vectors and quaternions cross the Lua stack.
//
// A call costs what its Lua API calls cost, so these make as few as they can:
// - Every C function of the module has the private metatables as its first upvalues.
// - Recognizing a value leaves its metatable on the stack. So check every argument before pushing
//   anything, ask is_absent() and not lua_isnoneornil(), and do not trust lua_gettop().
#ifndef RICOCHET_VALUE_H
#define RICOCHET_VALUE_H

#include "../core/quat.h"
#include "check.h"

typedef enum { VECTOR2, VECTOR3, QUATERNION, VALUE_TYPES } ValueType;

#define METATABLE(type) lua_upvalueindex((int)(type) + 1)
#define OWN_UPVALUE(n) lua_upvalueindex(VALUE_TYPES + (n))

static const char *const VALUE_NAMES[] = {"Vector2", "Vector3", "Quaternion"};
static const char *const COMPONENT_NAMES[] = {"x", "y", "z", "w"};

INLINE int component_count(ValueType type) { return (int)type + 2; }

// Defines `name`, which sees `L` and a constant `type`, and a lua_CFunction for each type.
#define INSTANCE(name, type)                                                                       \
  static int name##_##type(lua_State *L) { return name(L, type); }
#define FOR_VECTORS(name)                                                                          \
  INLINE int name(lua_State *L, ValueType type);                                                   \
  INSTANCE(name, VECTOR2) INSTANCE(name, VECTOR3) INLINE int name(lua_State *L, ValueType type)
#define FOR_VALUES(name)                                                                           \
  INLINE int name(lua_State *L, ValueType type);                                                   \
  INSTANCE(name, QUATERNION) FOR_VECTORS(name)

// Like lua_pushcclosure, with the metatables ahead of the function's own upvalues.
INTERNAL void push_function(lua_State *L, lua_CFunction function, int own_upvalues);

// Like luaL_setfuncs. The own upvalues are popped.
INTERNAL void set_functions(lua_State *L, const luaL_Reg *functions, int own_upvalues);

// Removes the leftover metatable, if any, that stands where argument `arg` would.
INTERNAL void uncover(lua_State *L, int arg);

// These take any table or userdata with the right fields. The index must be positive.
INTERNAL Vec3 convert_vector(lua_State *L, int index, Place place, ValueType type);
INTERNAL Quat convert_quat(lua_State *L, int index, Place place);
INTERNAL bool is_quat_like(lua_State *L, int index);

// Overwrites an argument that is a vector of any sort.
INTERNAL void store_vector(lua_State *L, int index, Vec3 v);

// Two lua_topointer calls cost less than one lua_rawequal, and one serves several arguments.
INLINE const void *metatable_of(lua_State *L, ValueType type) {
  return lua_topointer(L, METATABLE(type));
}

// The memory of a userdata with this metatable, or NULL.
INLINE void *to_userdata(lua_State *L, int index, const void *metatable) {
  void *memory = lua_touserdata(L, index);
  if (!memory || !lua_getmetatable(L, index)) return NULL;
  if (lua_topointer(L, -1) == metatable) return memory;
  lua_pop(L, 1);
  return NULL;
}

INLINE void *to_value(lua_State *L, int index, ValueType type) {
  return to_userdata(L, index, metatable_of(L, type));
}

INLINE void *check_receiver(lua_State *L, ValueType type, const void *metatable) {
  void *self = to_userdata(L, 1, metatable);
  if (self) return self;
  uncover(L, 1);
  refuse_type(L, 1, argument(1), VALUE_NAMES[type]);
}

INLINE void *check_self(lua_State *L, ValueType type) {
  return check_receiver(L, type, metatable_of(L, type));
}

// The operand for whose sake Lua called a metamethod. It needs no test of its type: nothing else
// can call what is in a private metatable.
INLINE void *own_operand(lua_State *L, int arg, ValueType type) {
  void *value = lua_touserdata(L, arg);
  if (!value) refuse_type(L, arg, argument(arg), VALUE_NAMES[type]);
  return value;
}

INLINE Vec3 read_vector(lua_State *L, int index, Place place, ValueType type,
                        const void *metatable) {
  const Vec3 *v = to_userdata(L, index, metatable);
  return v ? *v : convert_vector(L, index, place, type);
}

INLINE Vec3 vector_at(lua_State *L, int index, Place place, ValueType type) {
  return read_vector(L, index, place, type, metatable_of(L, type));
}

INLINE Vec3 finite_vector_at(lua_State *L, int index, Place place) {
  Vec3 v = vector_at(L, index, place, VECTOR3);
  if (!vec3_is_finite(v))
    refuse(L, place, "finite vector expected, got (%s, %s, %s)", number_text(L, v.x),
           number_text(L, v.y), number_text(L, v.z));
  return v;
}

INLINE Vec3 check_vector(lua_State *L, int arg, ValueType type) {
  return vector_at(L, arg, argument(arg), type);
}

typedef struct {
  Vec3 a, b;
} Pair;

INLINE Pair check_pair(lua_State *L, int first, ValueType type) {
  const void *metatable = metatable_of(L, type);
  Vec3 a = read_vector(L, first, argument(first), type, metatable);
  return (Pair){a, read_vector(L, first + 1, argument(first + 1), type, metatable)};
}

INLINE Quat quat_at(lua_State *L, int index, Place place) {
  const Quat *q = to_value(L, index, QUATERNION);
  return q ? *q : convert_quat(L, index, place);
}

INLINE Quat check_quat(lua_State *L, int arg) { return quat_at(L, arg, argument(arg)); }

INLINE bool is_absent(lua_State *L, int arg) {
  int type = lua_type(L, arg);
  if (type != LUA_TTABLE) return type <= LUA_TNIL;
  uncover(L, arg);
  return lua_isnone(L, arg);
}

INLINE double check_number(lua_State *L, int arg) {
  int is_number;
  double number = lua_tonumberx(L, arg, &is_number);
  if (is_number) return number;
  uncover(L, arg);
  refuse_type(L, arg, argument(arg), "number");
}

INLINE double opt_number(lua_State *L, int arg, double otherwise) {
  return is_absent(L, arg) ? otherwise : check_number(L, arg);
}

INLINE void *new_value(lua_State *L, ValueType type) {
  void *memory = lua_newuserdatauv(L, type == QUATERNION ? sizeof(Quat) : sizeof(Vec3), 0);
  lua_pushvalue(L, METATABLE(type));
  lua_setmetatable(L, -2);
  return memory;
}

INLINE Vec3 narrowed(Vec3 v, ValueType type) { return (Vec3){v.x, v.y, type == VECTOR2 ? 0 : v.z}; }

// These return the number of values pushed, so that a function can end with one.
INLINE int push_vector(lua_State *L, Vec3 v, ValueType type) {
  *(Vec3 *)new_value(L, type) = narrowed(v, type);
  return 1;
}

INLINE int push_quat(lua_State *L, Quat q) {
  *(Quat *)new_value(L, QUATERNION) = q;
  return 1;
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

// Sets a field of the table on top of the stack.
INLINE void set_vector(lua_State *L, const char *key, Vec3 v) {
  push_vector(L, v, VECTOR3);
  lua_setfield(L, -2, key);
}

INLINE int push_self(lua_State *L) {
  lua_pushvalue(L, 1);
  return 1;
}

#endif
