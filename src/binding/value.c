#include "value.h"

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

// No script holds a private metatable, so one on the stack is a leftover, as is all above it.
void uncover(lua_State *L, int arg) {
  const void *table = lua_topointer(L, arg);
  for (int type = 0; type < VALUE_TYPES; type++)
    if (table == metatable_of(L, (ValueType)type)) lua_settop(L, arg - 1);
}

static double read_component(lua_State *L, int index, Place place, ValueType type, int component) {
  const char *name = COMPONENT_NAMES[component];
  bool missing = lua_getfield(L, index, name) == LUA_TNIL;
  int is_number;
  double number = lua_tonumberx(L, -1, &is_number);
  if (!is_number && !(missing && type == VECTOR3 && component == 2)) {
    const char *found = luaL_typename(L, -1);
    refuse(L, place, "%s expected, got %s whose '%s' is %s", VALUE_NAMES[type], type_name(L, index),
           name, found);
  }
  lua_pop(L, 1);
  return number;
}

static Quat read_components(lua_State *L, int index, Place place, ValueType type) {
  uncover(L, index);
  if (!is_indexable(L, index)) refuse_type(L, index, place, VALUE_NAMES[type]);
  double c[4] = {0};
  for (int i = 0; i < component_count(type); i++) c[i] = read_component(L, index, place, type, i);
  return (Quat){{c[0], c[1], c[2]}, c[3]};
}

Vec3 convert_vector(lua_State *L, int index, Place place, ValueType type) {
  const Vec3 *other = to_value(L, index, type == VECTOR2 ? VECTOR3 : VECTOR2);
  if (other) return narrowed(*other, VECTOR2);
  if (to_value(L, index, QUATERNION)) refuse_type(L, index, place, VALUE_NAMES[type]);
  return read_components(L, index, place, type).v;
}

Quat convert_quat(lua_State *L, int index, Place place) {
  return read_components(L, index, place, QUATERNION);
}

bool is_quat_like(lua_State *L, int index) {
  uncover(L, index);
  if (!is_indexable(L, index)) return false;
  bool has_w = lua_getfield(L, index, "w") != LUA_TNIL;
  lua_pop(L, 1);
  return has_w;
}

void store_vector(lua_State *L, int index, Vec3 v) {
  for (int type = VECTOR3; type >= VECTOR2; type--) {
    Vec3 *native = to_value(L, index, (ValueType)type);
    if (!native) continue;
    *native = narrowed(v, (ValueType)type);
    return;
  }
  if (!is_indexable(L, index) || to_value(L, index, QUATERNION))
    refuse_type(L, index, argument(index), "Vector3");
  for (int i = 0; i < 3; i++) {
    lua_pushnumber(L, vec3_component(v, i));
    lua_setfield(L, index, COMPONENT_NAMES[i]);
  }
}
