// Every difference between the supported Luas. The binding is written for 5.4, which needs no shim.
#ifndef RICOCHET_COMPAT_H
#define RICOCHET_COMPAT_H

#include "../core/build.h"

#include <lauxlib.h>
#include <lua.h>
#include <lualib.h>

#if LUA_VERSION_NUM == 501 && defined(LUA_JITLIBNAME)
#define ON_LUAJIT 1
#elif LUA_VERSION_NUM >= 503 && LUA_VERSION_NUM <= 505
#define ON_LUAJIT 0
#else
#error "ricochet supports Lua 5.3, 5.4, 5.5 and LuaJIT 2.1, and these headers are none of them"
#endif

#if LUA_VERSION_NUM < 504
#define lua_newuserdatauv(L, size, user_values) lua_newuserdata(L, size)
#endif

#if ON_LUAJIT
typedef ptrdiff_t lua_KContext;

// LuaJIT cannot yield across a C call, so it never needs the continuation.
#define lua_callk(L, arguments, results, context, k) ((void)(k), lua_call(L, arguments, results))
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv

// Later Luas return the type of what they push.
#define lua_gettable(L, index) (lua_gettable(L, index), lua_type(L, -1))
#define lua_getfield(L, index, key) (lua_getfield(L, index, key), lua_type(L, -1))
#define lua_rawget(L, index) (lua_rawget(L, index), lua_type(L, -1))

// Every number is a double, and lua_rawgeti and lua_rawseti would cut a key to 32 bits.
#define lua_isinteger(L, index) 0
#define lua_pushinteger(L, n) lua_pushnumber(L, (lua_Number)(n))
#define lua_rawgeti(L, index, n) (lua_pushinteger(L, n), lua_rawget(L, below_push(index)))
#define lua_rawseti(L, index, n)                                                                   \
  (lua_pushinteger(L, n), lua_insert(L, -2), lua_rawset(L, below_push(index)))

// Where `index` is once one more value has been pushed.
INLINE int below_push(int index) {
  return index < 0 && index > LUA_REGISTRYINDEX ? index - 1 : index;
}

INLINE const char *luaL_tolstring(lua_State *L, int index, size_t *length) {
  if (!luaL_callmeta(L, index, "__tostring")) lua_pushvalue(L, index);
  return lua_tolstring(L, -1, length);
}
#endif

#endif
