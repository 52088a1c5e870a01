#include "input.h"

void refuse_number(lua_State *L, int index, Place place, double low, double high) {
  double number = number_at(L, index, place);
  if (high == INFINITY && isfinite(number))
    refuse(L, place, "%s or more expected, got %s", number_text(L, low), number_text(L, number));
  finite_at(L, index, place);
  refuse(L, place, "number from %s to %s expected, got %s", number_text(L, low),
         number_text(L, high), number_text(L, number));
}

void check_far_point(lua_State *L, Place place, Vec3 point) {
  check_finite_vector(L, place, point);
  if (vec3_extent(point) > LARGEST)
    refuse(L, place, "coordinates within 1e9 expected, got %s", number_text(L, vec3_extent(point)));
}

void refuse_rate(lua_State *L, Place place, Vec3 rate) {
  check_finite_vector(L, place, rate);
  refuse(L, place, "magnitude within 1e9 expected, got %s", number_text(L, vec3_length(rate)));
}

Vec3 size_at(lua_State *L, int index, Place place) {
  Vec3 size = point_at(L, index, place);
  if (vec3_least(size) < 0)
    refuse(L, place, "size of 0 or more expected, got %s", number_text(L, vec3_least(size)));
  return size;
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

bool boolean_at(lua_State *L, int index, Place place) {
  if (!lua_isboolean(L, index)) refuse_type(L, index, place, "boolean");
  return lua_toboolean(L, index);
}

bool handler_at(lua_State *L, int index, Place place) {
  if (!lua_toboolean(L, index)) return false;
  if (!lua_isfunction(L, index) && !has_metafield(L, index, "__call"))
    refuse_type(L, index, place, "function");
  return true;
}

Id check_id(lua_State *L, int arg) {
  double number = number_at(L, arg, argument(arg));
  if (fabs(number) <= 0x1p53 && number == (double)(Id)number) return (Id)number;
  whole_within(L, arg, argument(arg), -DBL_MAX, DBL_MAX);
  return -1; // too large to have been given out
}

// Only a kind of this arena is at the address that the arena has for it.
uint32_t check_kind(lua_State *L, const Arena *arena, int arg) {
  const KindLabel *label = (const KindLabel *)lua_touserdata(L, arg);
  if (label && lua_rawlen(L, arg) == sizeof *label &&
      arena_kind_token(arena, label->index) == label)
    return label->index;
  if (!to_userdata(L, arg, lua_topointer(L, KIND_METATABLE)))
    refuse_type(L, arg, argument(arg), "kind");
  refuse(L, argument(arg), "kind of this arena expected, got one of another");
  return 0;
}

int give_vector(lua_State *L, int out, Vec3 v) {
  if (lua_isnoneornil(L, out)) return push_vector(L, v, VECTOR3);
  store_vector(L, out, v);
  lua_pushvalue(L, out);
  return 1;
}

// One pass over the table is quicker than asking for each name.
Options read_options(lua_State *L, int index, Place place, const char *const names[]) {
  if (!lua_istable(L, index)) refuse_type(L, index, place, "table");
  Options options = {names, place.field, place.arg, lua_gettop(L) + 1, 0};
  int count = 0;
  while (names[count]) count++;
  luaL_checkstack(L, count + LUA_MINSTACK, NULL);
  lua_settop(L, options.first + count); // the last is the first key
  while (lua_next(L, index)) {
    int option = find_option(L, -2, place, names);
    options.given |= 1U << option;
    lua_replace(L, options.first + option);
  }
  if (!lua_getmetatable(L, index)) return options;
  lua_pop(L, 1);
  for (int option = 0; option < count; option++) { // it may inherit the rest
    if (is_given(&options, option)) continue;
    options.given |= (uint32_t)(lua_getfield(L, index, names[option]) != LUA_TNIL) << option;
    lua_replace(L, options.first + option);
  }
  return options;
}

Place option_place(lua_State *L, const Options *options, int option) {
  const char *name = options->names[option];
  return field_of(options->arg,
                  options->prefix ? lua_pushfstring(L, "%s.%s", options->prefix, name) : name);
}
