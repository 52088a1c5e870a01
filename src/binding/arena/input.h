// Reading the arena's arguments and options, within its limits.
#ifndef RICOCHET_INPUT_H
#define RICOCHET_INPUT_H

#include "handle.h"

// Of a coordinate, size, speed or gravity. Their fourth powers stay far from overflow.
#define LARGEST 1e9
#define LONGEST_STEP 60

// These take a value from a positive index.
INTERNAL double number_within(lua_State *L, int index, Place place, double low, double high);
INTERNAL Vec3 size_at(lua_State *L, int index, Place place);
INTERNAL Vec3 rate_at(lua_State *L, int index, Place place); // a velocity or a gravity
INTERNAL Quat rotation_at(lua_State *L, int index, Place place);
INTERNAL uint32_t mask_at(lua_State *L, int index, Place place);
INTERNAL uint32_t count_at(lua_State *L, int index, Place place);

INTERNAL Id check_id(lua_State *L, int arg);
INTERNAL uint32_t check_kind(lua_State *L, int arg);

INLINE Vec3 point_at(lua_State *L, int index, Place place) {
  Vec3 point = finite_vector_at(L, index, place);
  if (vec3_extent(point) > LARGEST)
    refuse(L, place, "coordinates within 1e9 expected, got %s", number_text(L, vec3_extent(point)));
  return point;
}

INLINE Vec3 check_point(lua_State *L, int arg) { return point_at(L, arg, argument(arg)); }
INLINE Vec3 check_velocity(lua_State *L, int arg) { return rate_at(L, arg, argument(arg)); }

INLINE double check_seconds(lua_State *L, int arg) {
  return number_within(L, arg, argument(arg), 0, LONGEST_STEP);
}

// Puts an option of argument `arg` at index `arg + 1`, on top. False if it is nil.
INLINE bool load_option(lua_State *L, int arg, const char *name) {
  lua_settop(L, arg);
  return lua_getfield(L, arg, name) != LUA_TNIL;
}

// The value of an option as `read` takes it, or the default.
#define OPTION(L, arg, name, read, otherwise)                                                      \
  (load_option(L, arg, name) ? read(L, (arg) + 1, field_of(arg, name)) : (otherwise))

// As OPTION, where `read` is left to complain of nil.
#define REQUIRED(L, arg, name, read)                                                               \
  (load_option(L, arg, name), read(L, (arg) + 1, field_of(arg, name)))

INLINE double radius_at(lua_State *L, int index, Place place) {
  return number_within(L, index, place, 0, LARGEST);
}

#endif
