// An engine in miniature. It links ricochet statically, gives the script a binding of its own, and
// calls the script's Update once a frame.
//
//   cc examples/host.c src/ricochet.c -I/usr/include/lua5.4 -llua5.4 -lm -o host
//   ./host examples/gameplay.lua
#include "../src/ricochet.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>

// A vector crosses into the engine by its fields, so plain tables serve as well.
static double read_field(lua_State *L, int vector, const char *name) {
  lua_getfield(L, vector, name);
  double value = luaL_checknumber(L, -1);
  lua_pop(L, 1);
  return value;
}

static int spawn_spark(lua_State *L) {
  printf("spark at %.1f, %.1f\n", read_field(L, 1, "x"), read_field(L, 1, "z"));
  return 0;
}

static int play(lua_State *L) {
  luaL_openlibs(L);
  lua_getglobal(L, "package");
  lua_getfield(L, -1, "preload");
  lua_pushcfunction(L, luaopen_ricochet);
  lua_setfield(L, -2, "ricochet");
  lua_register(L, "SpawnSpark", spawn_spark);

  if (luaL_dofile(L, lua_tostring(L, 1))) return lua_error(L);
  for (int frame = 0; frame < 120; frame++) {
    lua_getglobal(L, "Update");
    lua_pushnumber(L, 1.0 / 60);
    lua_call(L, 1, 0);
  }
  return 0;
}

int main(int argc, char **argv) {
  lua_State *L = luaL_newstate();
  if (!L) return 1;
  lua_pushcfunction(L, play);
  lua_pushstring(L, argc > 1 ? argv[1] : "examples/gameplay.lua");
  int failed = lua_pcall(L, 1, 0, 0);
  if (failed) (void)fprintf(stderr, "%s\n", lua_tostring(L, -1));
  lua_close(L);
  return failed;
}
