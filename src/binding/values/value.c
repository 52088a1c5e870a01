#include "value.h"

#include "../engine.h"

static void insert_metatables(lua_State *L, int own_upvalues) {
  luaL_checkstack(L, 2 * (VALUE_TYPES + own_upvalues), NULL);
  for (int type = 0; type < VALUE_TYPES; type++) {
    lua_pushvalue(L, METATABLE(type));
    lua_insert(L, -1 - own_upvalues);
  }
}

void push_function(lua_State *L, lua_CFunction function, int own_upvalues) {
  insert_metatables(L, own_upvalues);
  lua_pushcclosure(L, function, VALUE_TYPES + own_upvalues);
}

void set_functions(lua_State *L, const luaL_Reg *functions, int own_upvalues) {
  insert_metatables(L, own_upvalues);
  luaL_setfuncs(L, functions, VALUE_TYPES + own_upvalues);
}

// Leaves it on the stack.
INLINE double read_component(lua_State *L, int index, Place place, ValueType type, int component) {
  const char *name = COMPONENT_NAMES[component];
  if (component >= 2 && lacks_component(L, index, component))
    lua_pushnil(L);
  else
    (void)lua_getfield(L, index, name);
  int is_number;
  double number = lua_tonumberx(L, -1, &is_number);
  if (!is_number && !(type == VECTOR3 && component == 2 && lua_isnil(L, -1))) {
    const char *found = luaL_typename(L, -1);
    refuse(L, place, "%s expected, got %s whose '%s' is %s", VALUE_NAMES[type], type_name(L, index),
           name, found);
  }
  return number;
}

Quat convert_value(lua_State *L, int index, Place place, ValueType type) {
  Quat shared;
  int sort = lua_type(L, index);
  bool is_userdata = sort == LUA_TUSERDATA;
  if (is_userdata && read_shared_struct(L, index, type, &shared)) return shared;
  if (is_userdata && type != QUATERNION) {
    const Value *other = to_value(L, index, type == VECTOR2 ? VECTOR3 : VECTOR2);
    if (other) return value_read(other, VECTOR2);
    if (to_value(L, index, QUATERNION)) refuse_type(L, index, place, VALUE_NAMES[type]);
  }
  if (sort != LUA_TTABLE && !is_indexable(L, index))
    refuse_type(L, index, place, VALUE_NAMES[type]);
  double c[4] = {0};
  for (int i = 0; i < component_count(type); i++) c[i] = read_component(L, index, place, type, i);
  lua_pop(L, component_count(type));
  return (Quat){{c[0], c[1], c[2]}, c[3]};
}

static bool has_component(lua_State *L, int index, int component) {
  if (lacks_component(L, index, component)) return false;
  bool found = lua_getfield(L, index, COMPONENT_NAMES[component]) != LUA_TNIL;
  lua_pop(L, 1);
  return found;
}

bool is_quat_like(lua_State *L, int index) {
  return is_indexable(L, index) && has_component(L, index, 3);
}

static void set_components(lua_State *L, int index, Quat q, int count) {
  for (int i = 0; i < count; i++) {
    lua_pushnumber(L, quat_component(q, i));
    lua_setfield(L, index, COMPONENT_NAMES[i]);
  }
}

void store_vector(lua_State *L, int index, Vec3 v) {
  for (int type = VECTOR3; type >= VECTOR2; type--) {
    Value *native = to_value(L, index, (ValueType)type);
    if (!native) continue;
    vector_write(native, v, (ValueType)type);
    return;
  }
  if (!is_indexable(L, index) || to_value(L, index, QUATERNION))
    refuse_type(L, index, argument(index), "Vector3");
  // A plain table gains a z, but an engine's Vector2 would refuse one.
  bool is_flat = lua_istable(L, index) ? lacks_component(L, index, 2) : !has_component(L, index, 2);
  set_components(L, index, (Quat){v, 0}, is_flat ? 2 : 3);
}

void store_quat(lua_State *L, int index, Quat q) {
  Value *native = to_value(L, index, QUATERNION);
  if (native)
    value_write(native, q, QUATERNION);
  else if (is_indexable(L, index) && !to_value(L, index, VECTOR3) && !to_value(L, index, VECTOR2))
    set_components(L, index, q, 4);
  else
    refuse_type(L, index, argument(index), "Quaternion");
}

void push_components_table(lua_State *L, Quat q, int named, int numbered) {
  lua_createtable(L, numbered, named);
  set_components(L, lua_gettop(L), q, named);
  for (int i = 0; i < numbered; i++) {
    lua_pushnumber(L, quat_component(q, i));
    lua_rawseti(L, -2, i + 1);
  }
}
