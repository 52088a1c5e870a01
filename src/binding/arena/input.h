// Reading the arena's arguments and options, within its limits.
#ifndef RICOCHET_INPUT_H
#define RICOCHET_INPUT_H

#include "handle.h"

// These take a value from a positive index.
INTERNAL COLD NORETURN void refuse_number(lua_State *L, int index, Place place, double low,
                                          double high);
INTERNAL Vec3 size_at(lua_State *L, int index, Place place);
INTERNAL Quat rotation_at(lua_State *L, int index, Place place);
INTERNAL uint32_t mask_at(lua_State *L, int index, Place place);
INTERNAL uint32_t count_at(lua_State *L, int index, Place place);
INTERNAL bool boolean_at(lua_State *L, int index, Place place);

// Whether there is one. It can be anything callable, and false is none.
INTERNAL bool handler_at(lua_State *L, int index, Place place);

INLINE double number_within(lua_State *L, int index, Place place, double low, double high) {
  int is_number;
  double number = lua_tonumberx(L, index, &is_number);
  if (!(is_number && number >= low && number <= high)) refuse_number(L, index, place, low, high);
  return number;
}

// For a vector whose magnitude is not within the limit.
INTERNAL COLD void check_far_point(lua_State *L, Place place, Vec3 point);
INTERNAL COLD NORETURN void refuse_rate(lua_State *L, Place place, Vec3 rate);

INLINE Vec3 as_point(lua_State *L, Place place, Vec3 point) {
  if (UNLIKELY(!(vec3_square(point) <= LARGEST * LARGEST))) check_far_point(L, place, point);
  return point;
}

// A velocity or a gravity.
INLINE Vec3 as_rate(lua_State *L, Place place, Vec3 rate) {
  if (!(vec3_square(rate) <= LARGEST * LARGEST)) refuse_rate(L, place, rate);
  return rate;
}

INLINE Vec3 point_at(lua_State *L, int index, Place place) {
  return as_point(L, place, value_at(L, index, place, VECTOR3).v);
}

INLINE Vec3 rate_at(lua_State *L, int index, Place place) {
  return as_rate(L, place, value_at(L, index, place, VECTOR3).v);
}

// From 0 to 1e9, and from 0 up.
INLINE double amount_at(lua_State *L, int index, Place place) {
  return number_within(L, index, place, 0, LARGEST);
}
INLINE double unbounded_at(lua_State *L, int index, Place place) {
  return number_within(L, index, place, 0, INFINITY);
}

INLINE Vec3 check_point(lua_State *L, int arg) { return point_at(L, arg, argument(arg)); }
INLINE Vec3 check_velocity(lua_State *L, int arg) { return rate_at(L, arg, argument(arg)); }
INLINE double check_seconds(lua_State *L, int arg) {
  return number_within(L, arg, argument(arg), 0, LONGEST_STEP);
}

INTERNAL Id check_id(lua_State *L, int arg);

// What a script holds for a kind.
typedef struct {
  int32_t engine_object;
  uint32_t index;
  double radius;
} KindLabel;

INTERNAL uint32_t check_kind(lua_State *L, const Arena *arena, int arg);

// Gives a vector in argument `out`, if there is one, or else in a new one.
INTERNAL int give_vector(lua_State *L, int out, Vec3 v);

// The values of a table of options, laid out on the stack in the order of their names.
typedef struct {
  const char *const *names;
  const char *prefix; // of the names in messages, or NULL
  int arg, first;
  uint32_t given; // a bit for each
} Options;

// `index` is where the table is. Any key that is not one of `names`, which ends with NULL, is
// refused.
INTERNAL Options read_options(lua_State *L, int index, Place place, const char *const names[]);

INLINE bool is_given(const Options *options, int option) { return options->given >> option & 1; }
INTERNAL Place option_place(lua_State *L, const Options *options, int option);

// The value of an option as `read` takes it. Without a default, `read` is left to complain of nil.
#define REQUIRED(L, options, option, read)                                                         \
  read(L, (options)->first + (option), option_place(L, options, option))
#define OPTION(L, options, option, read, otherwise)                                                \
  (is_given(options, option) ? REQUIRED(L, options, option, read) : (otherwise))

#endif
