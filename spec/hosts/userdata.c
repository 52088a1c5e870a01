// Userdata as Unity's bindings make and read them, for spec/hosts/imitations.lua.
#include <lauxlib.h>
#include <stdint.h>

typedef struct {
  int32_t object;
  uint32_t bytes;
  float floats[];
} Struct;

// new(metatable, object, ...floats). A struct's object is -1.
static int new_userdata(lua_State *L) {
  int count = lua_gettop(L) - 2;
  Struct *made = lua_newuserdata(L, sizeof *made + (size_t)count * sizeof(float));
  *made = (Struct){(int32_t)lua_tointeger(L, 2), (uint32_t)((size_t)count * sizeof(float))};
  for (int i = 0; i < count; i++) made->floats[i] = (float)lua_tonumber(L, 3 + i);
  lua_pushvalue(L, 1);
  lua_setmetatable(L, -2);
  return 1;
}

static int object_number(lua_State *L) {
  lua_pushinteger(L, *(const int32_t *)lua_touserdata(L, 1));
  return 1;
}

static int type_id(lua_State *L) {
  lua_getmetatable(L, 1);
  lua_rawgeti(L, -1, 1);
  return 1;
}

static float *check_float(lua_State *L) {
  Struct *value = lua_touserdata(L, 1);
  size_t index = (size_t)lua_tointeger(L, 2) - 1;
  luaL_argcheck(L, value->object == -1 && index < value->bytes / sizeof(float), 1, "unpack fail");
  return &value->floats[index];
}

static int get_float(lua_State *L) {
  lua_pushnumber(L, *check_float(L));
  return 1;
}

static int set_float(lua_State *L) {
  *check_float(L) = (float)lua_tonumber(L, 3);
  return 0;
}

// peek(pointer, index) reads a float from Arena:Pack, as a renderer would. The index is from 0.
static int peek_float(lua_State *L) {
  lua_pushnumber(L, ((const float *)lua_touserdata(L, 1))[lua_tointeger(L, 2)]);
  return 1;
}

int luaopen_userdata(lua_State *L) {
  static const luaL_Reg functions[] = {
      {"new", new_userdata}, {"object", object_number}, {"typeId", type_id}, {"get", get_float},
      {"set", set_float},    {"peek", peek_float},      {NULL, NULL}};
  lua_newtable(L);
  for (const luaL_Reg *function = functions; function->name; function++) {
    lua_pushcfunction(L, function->func);
    lua_setfield(L, -2, function->name);
  }
  return 1;
}
