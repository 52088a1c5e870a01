#include "check.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

const char *type_name(lua_State *L, int index) {
  luaL_checkstack(L, LUA_MINSTACK, NULL);
  const char *plain = luaL_typename(L, index);
  bool named = luaL_getmetafield(L, index, "__name") && lua_type(L, -1) == LUA_TSTRING;
  return named ? lua_tostring(L, -1) : plain;
}

// Prints with at least `digits` digits, and up to `most` if fewer would read back differently.
static const char *push_digits(lua_State *L, double number, int digits, int most) {
  luaL_checkstack(L, 3, NULL);
  if (!isfinite(number))
    return lua_pushfstring(L, isnan(number) ? "nan" : number > 0 ? "inf" : "-inf");
  char text[40];
  do (void)snprintf(text, sizeof text, "%.*g", digits, number + 0);
  while (digits++ < most && strtod(text, NULL) != number);
  char *point = text + strspn(text, "-0123456789e+");
  if (*point == '\0') return lua_pushfstring(L, "%s", text);
  const char *fraction = point + strcspn(point, "0123456789");
  *point = '\0';
  return lua_pushfstring(L, "%s.%s", text, fraction);
}

const char *number_text(lua_State *L, double number) { return push_digits(L, number, 14, 14); }

const char *exact_number_text(lua_State *L, double number) {
  return push_digits(L, number, 15, 17);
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
  UNREACHABLE();
}

void refuse_type(lua_State *L, int index, Place place, const char *expected) {
  refuse(L, place, "%s expected, got %s", expected, type_name(L, index));
}

bool has_metafield(lua_State *L, int index, const char *name) {
  if (!luaL_getmetafield(L, index, name)) return false;
  lua_pop(L, 1);
  return true;
}

bool is_indexable(lua_State *L, int index) {
  int type = lua_type(L, index);
  if (type != LUA_TUSERDATA) return type == LUA_TTABLE || type > LUA_TTHREAD; // LuaJIT's cdata
  return has_metafield(L, index, "__index");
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

// -1 if it is not there.
static int place_in_list(lua_State *L, int key, const char *const names[]) {
  if (lua_type(L, key) != LUA_TSTRING) return -1;
  size_t length;
  const char *text = lua_tolstring(L, key, &length);
  for (int i = 0; names[i]; i++)
    if (text[0] == names[i][0] && strcmp(text, names[i]) == 0)
      return strlen(text) == length ? i : -1;
  return -1;
}

bool is_listed(lua_State *L, int key, const char *const names[]) {
  return place_in_list(L, key, names) >= 0;
}

int find_option(lua_State *L, int key, Place place, const char *const names[]) {
  int option = place_in_list(L, key, names);
  if (option >= 0) return option;
  if (lua_isstring(L, key)) refuse(L, place, "unknown option '%s'", lua_tostring(L, key));
  refuse(L, place, "unknown option: its key is a %s", luaL_typename(L, key));
  return 0;
}

void check_options(lua_State *L, int index, Place place, const char *const names[]) {
  if (!lua_istable(L, index)) refuse_type(L, index, place, "table");
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) find_option(L, -2, place, names);
}
