// The operators of Vector2, Vector3 and Quaternion, which mix the three types.
#include "class.h"
#include "../module.h"

typedef Vec3 Formula(Vec3 a, Vec3 b);

// The result is a Vector3 if either operand is.
static int combine_mixed(lua_State *L, ValueType type, Formula *formula) {
  lua_settop(L, 2);
  if (to_value(L, 2, VECTOR3)) type = VECTOR3;
  Pair v = check_pair(L, 1, type);
  return push_vector(L, formula(v.a, v.b), type);
}

// One operand is of this type, so two with the same metatable both are. The second look at that
// metatable leaves it just where the result needs it.
INLINE int combine(lua_State *L, ValueType type, Formula *formula) {
  const Value *a = (const Value *)lua_touserdata(L, 1), *b = (const Value *)lua_touserdata(L, 2);
  if (!a || !b || !lua_getmetatable(L, 1)) return combine_mixed(L, type, formula);
  const void *metatable = lua_topointer(L, -1);
  Value *result = push_blank_value(L, type);
  if (!lua_getmetatable(L, 2) || lua_topointer(L, -1) != metatable)
    return combine_mixed(L, type, formula);
  vector_write(result, formula(vector_read(a, type), vector_read(b, type)), type);
  lua_setmetatable(L, -2);
  return 1;
}

FOR_VECTORS(operator_add) { return combine(L, type, vec3_add); }

FOR_VECTORS(operator_sub) { return combine(L, type, vec3_sub); }

INLINE Vec3 own_vector(lua_State *L, int arg, ValueType type) {
  return vector_read(own_operand(L, arg, type), type);
}

FOR_VECTORS(operator_negate) { return push_vector(L, vec3_negate(own_vector(L, 1, type)), type); }

// As in Unity, only a Vector2 multiplies and divides component by component.
static int componentwise(lua_State *L, ValueType type, int other, bool divide) {
  if (!is_indexable(L, other) || (type == VECTOR3 && !to_value(L, other, VECTOR2)))
    refuse_type(L, other, argument(other), divide ? "number" : "number or Quaternion");
  return combine_mixed(L, type, divide ? vec3_unscale : vec3_scale);
}

static int push_rotated(lua_State *L, int rotation, int vector) {
  Quat q = check_quat(L, rotation);
  return push_vector(L, quat_rotate(q, check_vector(L, vector, VECTOR3)), VECTOR3);
}

FOR_VECTORS(operator_mul) {
  int is_number;
  double factor = lua_tonumberx(L, 2, &is_number);
  if (is_number) return push_vector(L, vec3_mul(own_vector(L, 1, type), factor), type);
  factor = lua_tonumberx(L, 1, &is_number);
  if (is_number) return push_vector(L, vec3_mul(own_vector(L, 2, type), factor), type);
  int own = to_value(L, 1, type) ? 1 : 2, other = 3 - own;
  if (to_value(L, other, QUATERNION) || is_quat_like(L, other)) return push_rotated(L, other, own);
  return componentwise(L, type, other, false);
}

FOR_VECTORS(operator_div) {
  int is_number;
  double divisor = lua_tonumberx(L, 2, &is_number);
  if (is_number) return push_vector(L, vec3_div(own_vector(L, 1, type), divisor), type);
  check_vector(L, 1, type);
  return componentwise(L, type, 2, true);
}

static int operator_compose(lua_State *L) {
  const Value *v = to_operand(L, 2, metatable_of(L, VECTOR3));
  if (v) {
    Quat q = value_read(own_operand(L, 1, QUATERNION), QUATERNION);
    return push_vector(L, quat_rotate(q, vector_read(v, VECTOR3)), VECTOR3);
  }
  const void *metatable = metatable_of(L, QUATERNION);
  const Value *left = to_operand(L, 1, metatable), *right = to_operand(L, 2, metatable);
  if (left && right)
    return push_quat(L, quat_mul(value_read(left, QUATERNION), value_read(right, QUATERNION)));
  int other = left ? 2 : 1;
  if (!is_indexable(L, other)) refuse_type(L, other, argument(other), "Quaternion or Vector3");
  if (!is_quat_like(L, other)) return push_rotated(L, 3 - other, other);
  Quat a = check_quat(L, 1);
  return push_quat(L, quat_mul(a, check_quat(L, 2)));
}

static int operator_negate_quat(lua_State *L) {
  return push_quat(L, quat_negate(check_quat(L, 1)));
}

static int compare_loosely(lua_State *L) {
  bool rotations = is_quat_like(L, 1);
  if (rotations != is_quat_like(L, 2)) return push_boolean(L, false);
  if (rotations) {
    Quat a = check_quat(L, 1);
    return push_boolean(L, quat_is_near(a, check_quat(L, 2)));
  }
  Vec3 a = check_vector(L, 1, VECTOR3);
  return push_boolean(L, vec3_is_near(a, check_vector(L, 2, VECTOR3)));
}

// One function for all three types, since LuaJIT compares only values that share theirs.
static int operator_equal(lua_State *L) {
  for (int i = 0; i < VALUE_TYPES; i++) {
    ValueType type = (ValueType)i;
    const void *metatable = metatable_of(L, type);
    const Value *left = to_operand(L, 1, metatable),
                *right = left ? to_operand(L, 2, metatable) : NULL;
    if (!right) continue;
    Quat a = value_read(left, type), b = value_read(right, type);
    return push_boolean(L, type == QUATERNION ? quat_is_near(a, b) : vec3_is_near(a.v, b.v));
  }
  // Any userdata can be the other side of ==. One that cannot be read is simply unequal.
  lua_settop(L, 2);
  lua_pushvalue(L, OWN_UPVALUE(1));
  lua_insert(L, 1);
  int status = lua_pcall(L, 2, 1, 0);
  if (status == LUA_ERRMEM) return lua_error(L);
  return push_boolean(L, status == LUA_OK && lua_toboolean(L, -1));
}

static const Member OPERATORS[] = {
    {IN_METATABLE, "__add", VECTORS(operator_add)},
    {IN_METATABLE, "__sub", VECTORS(operator_sub)},
    {IN_METATABLE, "__div", VECTORS(operator_div)},
    {IN_METATABLE, "__mul", {operator_mul_VECTOR2, operator_mul_VECTOR3, operator_compose}},
    {IN_METATABLE,
     "__unm",
     {operator_negate_VECTOR2, operator_negate_VECTOR3, operator_negate_quat}},
    {IN_METATABLE, NULL, {NULL}},
};

void add_operators(lua_State *L) {
  push_function(L, compare_loosely, 0);
  push_function(L, operator_equal, 1);
  for (int type = 0; type < VALUE_TYPES; type++) {
    lua_pushvalue(L, METATABLE(type));
    add_members(L, (ValueType)type, OPERATORS);
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, "__eq");
    lua_pop(L, 1);
  }
  lua_pop(L, 1);
}
