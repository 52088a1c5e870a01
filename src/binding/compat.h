// Every difference between the supported Luas. The binding is written for 5.4, which needs no shim.
#ifndef RICOCHET_COMPAT_H
#define RICOCHET_COMPAT_H

#include "../core/platform/compiler.h"

#ifdef __cplusplus
extern "C" {
#endif
#include <lauxlib.h>
#include <lua.h>
#ifdef __cplusplus
}
#endif

#if LUA_VERSION_NUM == 501
#define BUILT_FOR "Lua 5.1 and LuaJIT"
#elif LUA_VERSION_NUM >= 503 && LUA_VERSION_NUM <= 505
#define BUILT_FOR LUA_VERSION
#else
#error "ricochet supports Lua 5.1, 5.3, 5.4, 5.5 and LuaJIT 2.1, and these headers are none of them"
#endif

#if LUA_VERSION_NUM >= 503 && (LUA_FLOAT_TYPE != LUA_FLOAT_DOUBLE || LUA_MAXINTEGER < INT64_MAX)
#error "ricochet needs a Lua whose numbers have 64 bits, and these headers are for LUA_32BITS"
#endif

// The functions that some Lua lacks are weak. Otherwise the loader would refuse a module built for
// another Lua with only the name of a symbol.
#if !HAS_WEAK_FUNCTIONS
#define HOST_HAS_OUR_API true
#elif LUA_VERSION_NUM == 501
#define HOST_HAS_OUR_API (lua_getfenv != NULL)
WEAK(lua_call);
WEAK(lua_getfenv);
WEAK(lua_insert);
WEAK(lua_newuserdata);
WEAK(lua_objlen);
WEAK(lua_pcall);
WEAK(lua_remove);
WEAK(lua_replace);
WEAK(lua_setfenv);
WEAK(lua_tointeger);
WEAK(lua_tonumber);
#else
WEAK(luaL_checkversion_);
WEAK(luaL_setfuncs);
WEAK(luaL_tolstring);
WEAK(lua_absindex);
WEAK(lua_callk);
WEAK(lua_copy);
WEAK(lua_getglobal);
WEAK(lua_isinteger);
WEAK(lua_pcallk);
WEAK(lua_rawlen);
WEAK(lua_rotate);
WEAK(lua_tointegerx);
WEAK(lua_tonumberx);
#if LUA_VERSION_NUM == 503
#define HOST_HAS_OUR_API (lua_getuservalue != NULL)
WEAK(lua_getuservalue);
WEAK(lua_newuserdata);
WEAK(lua_setuservalue);
#else
#define HOST_HAS_OUR_API (lua_getiuservalue != NULL)
WEAK(lua_getiuservalue);
WEAK(lua_newuserdatauv);
WEAK(lua_setiuservalue);
#endif
#endif

#if LUA_VERSION_NUM < 504
#define lua_newuserdatauv(L, size, user_values) lua_newuserdata(L, size)
#endif

// LuaJIT's additions to the API go unused, so that one build serves both it and Lua 5.1.
#if LUA_VERSION_NUM == 501
#undef LUA_OK
#define LUA_OK 0
#define luaL_checkversion(L) ((void)0)

typedef ptrdiff_t lua_KContext;

// Nothing can yield across a C call, so the continuation is never needed.
#define lua_callk(L, arguments, results, context, k) ((void)(k), lua_call(L, arguments, results))
#define lua_pcallk(L, arguments, results, handler, context, k)                                     \
  ((void)(k), lua_pcall(L, arguments, results, handler))
#define lua_getuservalue lua_getfenv
#define lua_setuservalue lua_setfenv
#define lua_rawlen lua_objlen

// Where `index` is once one more value has been pushed.
INLINE int below_push(int index) {
  return index < 0 && index > LUA_REGISTRYINDEX ? index - 1 : index;
}

// Later Luas return the type of what they push. Where nobody asks, the compiler drops the call.
static PURE NOINLINE int type_on_top(lua_State *L) { return lua_type(L, -1); }
#define lua_gettable(L, index) (lua_gettable(L, index), type_on_top(L))
#define lua_getfield(L, index, key) (lua_getfield(L, index, key), type_on_top(L))
#define lua_rawget(L, index) (lua_rawget(L, index), type_on_top(L))
#define lua_rawgeti(L, index, n) (lua_rawgeti(L, index, (int)(n)), type_on_top(L))
#define lua_rawseti(L, index, n) lua_rawseti(L, index, (int)(n))

// Every number is a double.
#define lua_isinteger(L, index) 0
#define lua_pushinteger(L, n) lua_pushnumber(L, (lua_Number)(n))

#define lua_copy(L, from, to) (lua_pushvalue(L, from), lua_replace(L, below_push(to)))

#define lua_tonumberx compat_tonumberx
INLINE double lua_tonumberx(lua_State *L, int index, int *is_number) {
  double number = lua_tonumber(L, index);
  *is_number = number != 0 || lua_isnumber(L, index);
  return number;
}

#define luaL_setfuncs compat_setfuncs
static inline void luaL_setfuncs(lua_State *L, const luaL_Reg *function, int upvalues) {
  for (; function->name; function++) {
    for (int i = 0; i < upvalues; i++) lua_pushvalue(L, -upvalues);
    lua_pushcclosure(L, function->func, upvalues);
    lua_setfield(L, -2 - upvalues, function->name);
  }
  lua_pop(L, upvalues);
}

// Null for a value that has no text of its own.
#define luaL_tolstring compat_tolstring
INLINE const char *luaL_tolstring(lua_State *L, int index, size_t *length) {
  if (!luaL_callmeta(L, index, "__tostring")) lua_pushvalue(L, index);
  return lua_tolstring(L, -1, length);
}
#endif

#endif
