// A Lua interpreter with ricochet linked in, for builds that the system's interpreter cannot load.
// It runs `script [arguments]` in THREADS Lua states at once, or in one.
#include "../../src/ricochet.h"

#include <lauxlib.h>
#include <lualib.h>
#include <pthread.h>
#include <stdio.h>

#ifndef THREADS
#define THREADS 1
#endif

// Returns NULL unless the script fails.
static void *run(void *command) {
  char **words = command;
  lua_State *L = luaL_newstate();
  luaL_openlibs(L);
  luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
  lua_pushcfunction(L, luaopen_ricochet);
  lua_setfield(L, -2, "ricochet");
  lua_newtable(L);
  for (int i = 0; words[i]; i++) {
    lua_pushstring(L, words[i]);
    lua_rawseti(L, -2, i);
  }
  lua_setglobal(L, "arg");
  int failed = luaL_dofile(L, words[0]);
  if (failed) (void)fprintf(stderr, "%s\n", lua_tostring(L, -1));
  lua_close(L);
  return failed ? command : NULL;
}

int main(int argc, char **argv) {
  pthread_t others[THREADS];
  for (int i = 1; i < THREADS; i++)
    if (pthread_create(&others[i], NULL, run, argv + 1)) return 1;
  int failed = argc < 2 || run(argv + 1);
  for (int i = 1; i < THREADS; i++) {
    void *result;
    failed |= pthread_join(others[i], &result) || result;
  }
  return failed;
}
