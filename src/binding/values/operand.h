// Reading the arguments of the hot vector functions. Nothing outside values/ includes this.
//
// Such a call costs what its Lua API calls cost, so recognizing a value leaves its metatable on the
// stack. Therefore check every argument before pushing anything, ask is_absent() and not
// lua_isnoneornil(), and do not trust lua_gettop().
#ifndef RICOCHET_OPERAND_H
#define RICOCHET_OPERAND_H

#include "value.h"

// Removes the leftover metatable, if any, that stands where argument `arg` would. No script holds
// a private metatable, so one on the stack is a leftover, as is all above it.
static inline void uncover(lua_State *L, int arg) {
  const void *table = lua_topointer(L, arg);
  for (int type = 0; type < VALUE_TYPES; type++)
    if (table == metatable_of(L, (ValueType)type)) lua_settop(L, arg - 1);
}

INLINE Value *to_operand(lua_State *L, int arg, const void *metatable) {
  Value *value = (Value *)lua_touserdata(L, arg);
  if (!value || !lua_getmetatable(L, arg)) return NULL;
  return lua_topointer(L, -1) == metatable ? value : (lua_pop(L, 1), (Value *)NULL);
}

INLINE Value *check_receiver(lua_State *L, ValueType type, const void *metatable) {
  Value *self = to_operand(L, 1, metatable);
  if (!self) refuse_type(L, 1, argument(1), VALUE_NAMES[type]);
  return self;
}

INLINE Value *check_self(lua_State *L, ValueType type) {
  return check_receiver(L, type, metatable_of(L, type));
}

// The operand for whose sake Lua called a metamethod. It needs no test of its type: nothing else
// can call what is in a private metatable.
INLINE Value *own_operand(lua_State *L, int arg, ValueType type) {
  Value *value = (Value *)lua_touserdata(L, arg);
  if (!value) refuse_type(L, arg, argument(arg), VALUE_NAMES[type]);
  return value;
}

INLINE Quat read_operand(lua_State *L, int arg, ValueType type, const void *metatable) {
  const Value *value = to_operand(L, arg, metatable);
  if (value) return value_read(value, type);
  uncover(L, arg);
  return convert_value(L, arg, argument(arg), type);
}

INLINE Quat check_value(lua_State *L, int arg, ValueType type) {
  return read_operand(L, arg, type, metatable_of(L, type));
}

INLINE Vec3 check_vector(lua_State *L, int arg, ValueType type) {
  return check_value(L, arg, type).v;
}

INLINE Quat check_quat(lua_State *L, int arg) { return check_value(L, arg, QUATERNION); }

typedef struct {
  Vec3 a, b;
} Pair;

INLINE Pair check_pair(lua_State *L, int first, ValueType type) {
  const void *metatable = metatable_of(L, type);
  Vec3 a = read_operand(L, first, type, metatable).v;
  return (Pair){a, read_operand(L, first + 1, type, metatable).v};
}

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
  return 0;
}

INLINE double opt_number(lua_State *L, int arg, double otherwise) {
  return is_absent(L, arg) ? otherwise : check_number(L, arg);
}

// The common end of every SmoothDamp: reads smoothTime, maxSpeed and deltaTime from argument 4 on.
INTERNAL Vec3 smooth_damp_with_arguments(lua_State *L, Vec3 from, Vec3 to, Vec3 *velocity);

#endif
