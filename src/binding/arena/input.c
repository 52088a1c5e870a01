#include "input.h"

double number_within(lua_State *L, int index, Place place, double low, double high) {
  double number = place.field ? number_at(L, index, place) : check_number(L, index);
  if (number >= low && number <= high) return number;
  if (high == INFINITY && isfinite(number))
    refuse(L, place, "%s or more expected, got %s", number_text(L, low), number_text(L, number));
  finite_at(L, index, place);
  refuse(L, place, "number from %s to %s expected, got %s", number_text(L, low),
         number_text(L, high), number_text(L, number));
}

Vec3 size_at(lua_State *L, int index, Place place) {
  Vec3 size = point_at(L, index, place);
  if (vec3_least(size) < 0)
    refuse(L, place, "size of 0 or more expected, got %s", number_text(L, vec3_least(size)));
  return size;
}

Vec3 rate_at(lua_State *L, int index, Place place) {
  Vec3 rate = finite_vector_at(L, index, place);
  if (vec3_square(rate) > LARGEST * LARGEST)
    refuse(L, place, "magnitude within 1e9 expected, got %s", number_text(L, vec3_length(rate)));
  return rate;
}

Quat rotation_at(lua_State *L, int index, Place place) {
  Quat q = value_at(L, index, place, QUATERNION);
  if (!vec3_is_finite(q.v) || !isfinite(q.w)) refuse(L, place, "finite rotation expected");
  return quat_normalize(q);
}

static double whole_within(lua_State *L, int index, Place place, double low, double high) {
  double number = number_within(L, index, place, low, high);
  if (number != floor(number))
    refuse(L, place, "whole number expected, got %s", number_text(L, number));
  return number;
}

// Negative masks are what ~layer gives, in C# and in Lua.
uint32_t mask_at(lua_State *L, int index, Place place) {
  return (uint32_t)(int64_t)whole_within(L, index, place, -0x1p32, UINT32_MAX);
}

uint32_t count_at(lua_State *L, int index, Place place) {
  return (uint32_t)lesser(whole_within(L, index, place, 0, INFINITY), UNLIMITED);
}

Id check_id(lua_State *L, int arg) {
  double number = check_number(L, arg);
  if (fabs(number) <= 0x1p53 && number == (double)(Id)number) return (Id)number;
  whole_within(L, arg, argument(arg), -DBL_MAX, DBL_MAX);
  return 0; // too large to have been given out
}

uint32_t check_kind(lua_State *L, int arg) {
  if (lua_type(L, arg) != LUA_TUSERDATA) refuse_type(L, arg, argument(arg), "kind");
  int kinds = push_anchored(L, 1, KIND_TABLE);
  lua_pushvalue(L, arg);
  if (lua_rawget(L, kinds) == LUA_TNIL) {
    if (!to_userdata(L, arg, lua_topointer(L, KIND_METATABLE)))
      refuse_type(L, arg, argument(arg), "kind");
    refuse(L, argument(arg), "kind of this arena expected, got one of another");
  }
  uint32_t kind = (uint32_t)lua_tointeger(L, -1);
  lua_settop(L, kinds - 2);
  return kind;
}
