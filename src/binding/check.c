#include "check.h"

#include <stdarg.h>
#include <stdio.h>

const char *type_name(lua_State *L, int index) {
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  const char *plain = luaL_typename(L, index);
  bool named = luaL_getmetafield(L, index, "__name") && lua_type(L, -1) == LUA_TSTRING;
  return named ? lua_tostring(L, -1) : plain;
}

const char *number_text(lua_State *L, double number) {
  char text[32];
  (void)snprintf(text, sizeof text, "%.14g", isnan(number) ? NAN : number + 0);
  luaL_checkstack(L, 1, NULL);
  lua_pushstring(L, text);
  return lua_tostring(L, -1);
}

void refuse(lua_State *L, Place place, const char *format, ...) {
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  va_list arguments;
  va_start(arguments, format);
  const char *why = lua_pushvfstring(L, format, arguments);
  va_end(arguments);
  if (place.field) why = lua_pushfstring(L, "field '%s': %s", place.field, why);
  if (place.arg) luaL_argerror(L, place.arg, why);
  luaL_error(L, "bad value for %s", why);
  __builtin_unreachable();
}

void refuse_type(lua_State *L, int index, Place place, const char *expected) {
  refuse(L, place, "%s expected, got %s", expected, type_name(L, index));
}

bool is_indexable(lua_State *L, int index) {
  int type = lua_type(L, index);
  if (type != LUA_TUSERDATA) return type == LUA_TTABLE || type > LUA_TTHREAD; // LuaJIT's cdata
  if (!luaL_getmetafield(L, index, "__index")) return false;
  lua_pop(L, 1);
  return true;
}

double number_at(lua_State *L, int index, Place place) {
  int is_number;
  double number = lua_tonumberx(L, index, &is_number);
  if (!is_number) refuse_type(L, index, place, "number");
  return number;
}

double finite_at(lua_State *L, int index, Place place) {
  double number = number_at(L, index, place);
  if (!isfinite(number)) refuse(L, place, "finite number expected, got %s", number_text(L, number));
  return number;
}

static bool is_listed(lua_State *L, int key, const char *const names[]) {
  if (lua_type(L, key) != LUA_TSTRING) return false;
  size_t length;
  const char *text = lua_tolstring(L, key, &length);
  for (; *names; names++)
    if (strcmp(text, *names) == 0) return strlen(text) == length;
  return false;
}

void check_options(lua_State *L, int index, Place place, const char *const names[]) {
  if (!lua_istable(L, index)) refuse_type(L, index, place, "table");
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    if (is_listed(L, -2, names)) continue;
    if (lua_isstring(L, -2)) refuse(L, place, "unknown option '%s'", lua_tostring(L, -2));
    refuse(L, place, "unknown option: its key is a %s", luaL_typename(L, -2));
  }
}
