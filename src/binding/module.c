#include "module.h"

#include "engine.h"

#define RICOCHET_VERSION "0.2.0"

static int open_parts(lua_State *L) {
  lua_newtable(L);
  for (int type = VECTOR2; type <= VECTOR3; type++) {
    open_vector(L, (ValueType)type);
    lua_setfield(L, -2, VALUE_NAMES[type]);
  }
  open_quaternion(L);
  lua_setfield(L, -2, "Quaternion");
  add_operators(L);
  open_mathf(L);
  lua_setfield(L, -2, "Mathf");
  open_reflector(L);
  lua_setfield(L, -2, "Reflector");
  open_reflect_bullet(L);
  lua_setfield(L, -2, "ReflectBullet");
  add_arena_classes(L);
  open_attach(L);
  lua_setfield(L, -2, "Attach");
  lua_pushliteral(L, RICOCHET_VERSION);
  lua_setfield(L, -2, "_VERSION");
  return 1;
}

int open_module(lua_State *L) {
  if (!HOST_HAS_OUR_API)
    return luaL_error(L, "version mismatch: ricochet was built for " BUILT_FOR
                         ", and this is another Lua");
  luaL_checkversion(L);
  for (int type = 0; type < VALUE_TYPES; type++) lua_newtable(L);
  lua_pushcclosure(L, open_parts, VALUE_TYPES);
  lua_call(L, 0, 1);
  return 1;
}
